package budget

import (
	"context"
	"os"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/textfile"
	"mcp-memory/internal/storage"
)

// A Flaw is a line of a notes file that loads, and should not be there.
type Flaw struct {
	Location string
	Line     int
	Err      error
}

var errMergeMarker = advice.New("it is a marker of a merge conflict", "keep one side, and delete the markers")

// Flaws returns the lines of a file that hold a credential, invisible text or a merge marker.
func (s *Store) Flaws(ctx context.Context, target Target) ([]Flaw, error) {
	if _, err := s.empty(target); err != nil {
		return nil, err
	}
	doc, err := s.docs.Read(ctx, target.FileName(), storage.Version{})
	if err != nil {
		return nil, err
	}
	data, err := textfile.Decode(doc.Data)
	if err != nil {
		return nil, err
	}
	var flaws []Flaw
	lines := strings.Split(unixLines(string(data)), "\n")
	for i, line := range lines {
		flaw := Flaw{Location: s.docs.Locate(target.FileName()), Line: i + 1, Err: guard.Visible("it", line)}
		// A private key starts on one line and goes on in the next.
		if strings.Contains(line, "-----BEGIN") {
			line = strings.Join(lines[i:min(i+6, len(lines))], "\n")
		}
		if err := guard.NoSecret("it", line); err != nil {
			flaw.Err = err
		} else if textfile.IsMergeMarker(line) {
			flaw.Err = errMergeMarker
		}
		if flaw.Err != nil {
			flaws = append(flaws, flaw)
		}
	}
	return flaws, nil
}

// copyName matches the names that tools which sync folders give to the other side of a
// conflict: "MEMORY.sync-conflict-….md", "USER (conflicted copy).md", "MEMORY 2.md".
var copyName = lazy.Regexp(`^(MEMORY|USER)[ .(（_-].*\.md$`)

// Strays describes the files beside the notes that look like conflict copies of them.
func (s *Store) Strays() (strays []error) {
	folder, ok := s.docs.(*storage.Files)
	if !ok {
		return nil
	}
	files, _ := os.ReadDir(folder.Dir) // A folder that cannot be listed fails to load too.
	for _, file := range files {
		if name := copyName().FindStringSubmatch(file.Name()); name != nil {
			path := folder.Locate(file.Name())
			strays = append(strays, advice.Errorf("%s looks like a conflict copy", path).
				Fix("add its entries with `mcp-memory import %s --target %s`, then delete it", shellescape.Quote(path),
					strings.ToLower(name[1])))
		}
	}
	return strays
}
