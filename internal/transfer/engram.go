package transfer

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"mcp-memory/internal/textfile"
	"mcp-memory/vault"
)

// engramFile is what `engram export` writes.
type engramFile struct {
	Observations []struct {
		Type, Title, Project, Scope, TopicKey string
		CreatedAt, UpdatedAt, DeletedAt       string
		Content                               *string
	}
	Sessions []struct{ ID, Project, StartedAt, EndedAt, Summary string }
	Prompts  []struct{}
}

// readEngram makes an entry of each observation and each session's summary, with a
// task for each of Engram's projects.
func readEngram(doc textfile.JSON, now time.Time) (Content, error) {
	var file engramFile
	if err := doc.Unmarshal(&file, anySpelling); err != nil {
		return Content{}, err
	}
	content, taken, deleted := Content{Format: "Engram export"}, keys{}, 0
	places := map[string]int{}
	add := func(pointer, project string, e vault.Entry, created, updated string) (err error) {
		if e.CreatedAt, err = engramTime(created, now); err == nil {
			e.UpdatedAt, err = engramTime(cmp.Or(updated, created), now)
		}
		if err != nil {
			return doc.ErrorIn(pointer, "a time must look like 2026-01-31 09:30:00")
		}
		at, known := places[project]
		if !known {
			at, content.Tasks = len(content.Tasks), append(content.Tasks, Task{Label: project})
			places[project] = at
		}
		content.Tasks[at].Entries = append(content.Tasks[at].Entries, e)
		return nil
	}

	for i, o := range file.Observations {
		pointer := fmt.Sprint("/observations/", i)
		if o.Content == nil {
			return Content{}, doc.ErrorIn(pointer, `an observation needs a "content"`)
		}
		if o.DeletedAt != "" {
			deleted++
			continue
		}
		title := strings.TrimSpace(o.Title)
		e := vault.Entry{
			Key: taken.next(cmp.Or(title, "untitled")), Content: cmp.Or(strings.TrimSpace(*o.Content), title),
			Tags: []string{o.Type, o.TopicKey},
		}
		if !strings.HasPrefix(e.Key, title) {
			e.Content = title + "\n" + e.Content
		}
		if !strings.EqualFold(strings.TrimSpace(o.Scope), "project") {
			e.Tags = append(e.Tags, o.Scope)
		}
		if err := add(pointer, strings.TrimSpace(o.Project), e, o.CreatedAt, o.UpdatedAt); err != nil {
			return Content{}, err
		}
	}
	for i, s := range file.Sessions {
		if summary := strings.TrimSpace(s.Summary); summary != "" {
			e := vault.Entry{Key: taken.next("session " + s.ID), Content: summary, Tags: []string{"session"}}
			pointer := fmt.Sprint("/sessions/", i)
			if err := add(pointer, strings.TrimSpace(s.Project), e, s.StartedAt, s.EndedAt); err != nil {
				return Content{}, err
			}
		}
	}
	if deleted > 0 {
		content.Remarks = append(content.Remarks,
			fmt.Sprintf("Left out, as deleted in Engram: %d of its observations.", deleted))
	}
	if n := len(file.Prompts); n > 0 {
		content.Remarks = append(content.Remarks,
			fmt.Sprintf("Left out, as a log and not facts: %d of the user's prompts.", n))
	}
	return content, nil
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
	return t.UnixMilli(), err
}
