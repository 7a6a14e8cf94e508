package merge

// mostFiles is how many a machine keeps for one collection before it writes them as one.
const mostFiles = 32

// Sent says what the common place has of a collection.
type Sent struct {
	// Ours are the versions in this machine's own Files there, and Theirs those in all others.
	Ours, Theirs Set
	Files        int
	// Rewrite means that this machine's files hold something that must be erased.
	Rewrite bool
}

// ToSend returns the versions for a new file of this machine, and whether that replaces all its earlier ones.
//
// It has each version that the place lacks, whoever wrote it. So a place that was emptied or rewound fills again, also
// with what a machine wrote that is gone.
func (r *Replica) ToSend(sent Sent) (versions []Version, replaces bool) {
	all := r.Versions()
	replaces = sent.Rewrite || sent.Files >= mostFiles
	for _, v := range all {
		for _, ours := range sent.Ours[v.Key] {
			replaces = replaces || v.Purged && ours.Value != nil && v.supersedes(ours)
		}
	}
	for _, v := range all {
		isMissing := !sent.Ours.Has(v) && !sent.Theirs.Has(v)
		if isMissing || replaces && sent.Ours.Has(v) {
			versions = append(versions, v)
		}
	}
	return versions, replaces
}
