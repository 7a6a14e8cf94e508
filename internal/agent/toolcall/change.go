package toolcall

import (
	"cmp"
	"os"
	"strings"

	"mcp-memory/internal/base/textfile"
)

// An edit has the names that all hosts give to an edit's texts.
type edit struct {
	FilePath Text
	// Content and FileText are a whole file.
	Content, FileText                  Text
	OldString, OldStr                  Text
	NewString, NewStr, NewSource, Code Text
}

// Change returns the text that the call takes out of one of its Files, and the text that it puts in.
func (c Call) Change(file string) (removed, added string) {
	in := c.input
	if !c.isDecoded() {
		return "", c.Content
	}
	if patch := in.patch(); patch != "" {
		return c.patched(patch, file)
	}
	if whole := cmp.Or(in.Edit.Content, in.Edit.FileText); whole != "" {
		var data []byte
		if !c.IsPast {
			data, _ = os.ReadFile(file) // A new file has nothing to take out.
			data, _ = textfile.Decode(data)
		}
		return string(data), string(whole)
	}
	for _, e := range append(append([]edit{in.Edit}, in.Edits...), in.Replacements...) {
		if e.FilePath == "" || c.Absolute(string(e.FilePath)) == file {
			removed += string(e.OldString+e.OldStr) + "\n"
			added += string(e.NewString+e.NewStr+e.NewSource+e.Code) + "\n"
		}
	}
	return removed, added
}

func (c Call) patched(patch, file string) (_, _ string) {
	var removed, added strings.Builder
	inFile := false
	for line := range strings.Lines(patch) {
		switch match := patchedFile().FindStringSubmatch(line); {
		case match != nil:
			// A file that moves has two names.
			inFile = c.Absolute(strings.TrimSpace(match[1])) == file || inFile && strings.HasPrefix(line, "*** Move")
		case inFile && line[0] == '-':
			removed.WriteString(line[1:])
		case inFile && line[0] == '+':
			added.WriteString(line[1:])
		}
	}
	return removed.String(), added.String()
}

// isDecoded is false where a client has named the files and the content itself.
func (c Call) isDecoded() bool { return len(c.input.files()) > 0 }
