package transfer

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"mcp-memory/internal/base/textfile"
	"mcp-memory/vault"
)

// engramFile is what `engram export` writes. Pins, sync IDs and relations are from its format 0.2.
type engramFile struct {
	Observations []observation
	Sessions     []struct{ ID, Project, StartedAt, EndedAt, Summary string }
	Relations    []struct{ SourceID, TargetID, Relation, JudgmentStatus, SupersededAt string }
	Prompts      []struct{}
}

type observation struct {
	ID                                            any
	SyncID, Type, Title, Project, Scope, TopicKey string
	CreatedAt, UpdatedAt, DeletedAt               string
	Content                                       *string
	Pinned                                        bool
}

// An engramRecord is an entry on its way to its project's task.
type engramRecord struct {
	section
	project string
	// number orders the records of one second.
	number float64
}

// readEngram makes an entry of each observation and each session's summary, with a
// task for each of Engram's projects.
func readEngram(doc textfile.JSON, now time.Time) (Content, error) {
	var file engramFile
	if err := doc.Unmarshal(&file, anySpelling); err != nil {
		return Content{}, err
	}
	records, err := file.records(doc, now)
	if err != nil {
		return Content{}, err
	}
	// The oldest gets a title for itself, in whichever order the file has them.
	slices.SortStableFunc(records, func(a, b engramRecord) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.number, b.number))
	})
	content, places, superseded := Content{Format: "Engram export"}, map[string]int{}, 0
	for _, r := range records {
		at, known := places[r.project]
		if !known {
			at, content.Tasks = len(content.Tasks), append(content.Tasks, Task{Label: r.project})
			places[r.project] = at
		}
		content.Tasks[at].sections = append(content.Tasks[at].sections, r.section)
		if r.supersededBy != "" {
			superseded++
		}
	}
	leftOut := func(n int, format string) {
		if n > 0 {
			content.Remarks = append(content.Remarks, fmt.Sprintf(format, n))
		}
	}
	leftOut(len(file.Observations)-len(file.live()), "Left out, as deleted in Engram: %d of its observations.")
	leftOut(superseded, "Left out, as superseded in Engram: %d of its observations. "+
		"--update removes those that an earlier import has added.")
	leftOut(len(file.Prompts), "Left out, as a log and not facts: %d of the user's prompts.")
	return content, nil
}

func (f engramFile) live() []observation {
	return slices.DeleteFunc(slices.Clone(f.Observations), func(o observation) bool { return o.DeletedAt != "" })
}

// successors leads from each observation that was judged to be superseded to the one that
// stands in its place at last.
func (f engramFile) successors() map[string]string {
	next, isLive := map[string]string{}, map[string]bool{}
	for _, o := range f.live() {
		isLive[o.SyncID] = o.SyncID != ""
	}
	for _, r := range f.Relations {
		holds := cmp.Or(r.JudgmentStatus, "judged") == "judged" && r.SupersededAt == ""
		if r.Relation == "supersedes" && holds && isLive[r.SourceID] && isLive[r.TargetID] {
			next[r.TargetID] = r.SourceID
		}
	}
	// Of some that supersede each other in a circle, all stay.
	const longestChain = 1000
	last := map[string]string{}
	for old, successor := range next {
		for steps := 0; next[successor] != "" && steps < longestChain; steps++ {
			successor = next[successor]
		}
		if next[successor] == "" {
			last[old] = successor
		}
	}
	return last
}

func (f engramFile) records(doc textfile.JSON, now time.Time) (records []engramRecord, err error) {
	add := func(pointer string, r engramRecord, created, updated string) {
		var createdErr, updatedErr error
		r.CreatedAt, createdErr = engramTime(created, now)
		r.UpdatedAt, updatedErr = engramTime(cmp.Or(updated, created), now)
		if err == nil && cmp.Or(createdErr, updatedErr) != nil {
			err = doc.ErrorIn(pointer, "a time must look like 2026-01-31 09:30:00")
		}
		r.project, r.hasIdentity = strings.TrimSpace(r.project), created != ""
		// An export is the whole database under any name, so its file is no part of a record's place.
		r.file, r.at = "Engram", cmp.Or(r.id, r.Key+" "+created)
		records = append(records, r)
	}
	successors := f.successors()
	for i, o := range f.Observations {
		pointer := fmt.Sprint("/observations/", i)
		if o.Content == nil {
			return nil, doc.ErrorIn(pointer, `an observation needs a "content"`)
		}
		if o.DeletedAt == "" {
			entry := section{Entry: o.entry(), id: o.SyncID, supersededBy: successors[o.SyncID]}
			number, _ := strconv.ParseFloat(fmt.Sprint(o.ID), 64) // Without one, the file's order holds.
			add(pointer, engramRecord{entry, o.Project, number}, o.CreatedAt, o.UpdatedAt)
		}
	}
	for i, s := range f.Sessions {
		if summary := strings.TrimSpace(s.Summary); summary != "" {
			entry := section{Entry: vault.Entry{Key: "session " + s.ID, Content: summary, Tags: []string{"session"}}}
			add(fmt.Sprint("/sessions/", i), engramRecord{section: entry, project: s.Project}, s.StartedAt, s.EndedAt)
		}
	}
	return records, err
}

func (o observation) entry() vault.Entry {
	title := strings.TrimSpace(o.Title)
	e := vault.Entry{
		Key: cmp.Or(title, "untitled"), Content: cmp.Or(strings.TrimSpace(*o.Content), title),
		Tags: []string{o.Type, o.TopicKey}, Pinned: o.Pinned,
	}
	if baseOf(title) != title {
		e.Content = title + "\n" + e.Content
	}
	if !strings.EqualFold(strings.TrimSpace(o.Scope), "project") {
		e.Tags = append(e.Tags, o.Scope)
	}
	return e
}

// engramTime reads SQLite's form of a time, which is in UTC, or RFC 3339.
func engramTime(s string, now time.Time) (int64, error) {
	s = strings.TrimSpace(s)
	if s == "" {
		return now.UnixMilli(), nil
	}
	t, err := time.Parse(time.RFC3339, s)
	if err != nil {
		t, err = time.Parse(time.DateTime, strings.Replace(s, "T", " ", 1))
	}
	return min(t.UnixMilli(), now.UnixMilli()), err
}
