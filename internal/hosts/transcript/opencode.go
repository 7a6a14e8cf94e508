package transcript

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mcp-memory/internal/agent/cue"

	"github.com/ncruces/go-sqlite3"
	"github.com/tidwall/gjson"
)

// OpenCode reads the tables of sessions in opencode.db, and in the databases of other release channels beside it. The
// credentials there are never selected.
type OpenCode struct{}

// List implements [Reader]. Version 2 copies version 1's sessions to tables of its own, and leaves the old ones.
func (OpenCode) List(ctx context.Context, dir, _ string) (all []Session) {
	paths, _ := fs.Glob(os.DirFS(dir), "opencode*.db") // The pattern is valid.
	if named := os.Getenv("OPENCODE_DB"); named != "" && !slices.Contains(paths, named) {
		paths = append(paths, named)
	}
	seen := map[string]bool{}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		var tables []string
		const named = `SELECT name FROM sqlite_schema WHERE name IN ('session', 'session_v2') ORDER BY name DESC`
		err := query(ctx, path, named, "", func(row *sqlite3.Stmt) { tables = append(tables, row.ColumnText(0)) })
		for _, table := range tables {
			sessions := `SELECT id, coalesce(parent_id, id), directory, time_created FROM ` + table
			err = cmp.Or(err, query(ctx, path, sessions, "", func(row *sqlite3.Stmt) {
				s := Session{table: table, row: row.ColumnText(0), ID: row.ColumnText(1), Path: path}
				s.Folder, s.Subagent, s.Started = row.ColumnText(2), s.ID != s.row, time.UnixMilli(row.ColumnInt64(3))
				if !seen[s.row] {
					all, seen[s.row] = append(all, s), true
				}
			}))
		}
		if err != nil || tables == nil {
			all = append(all, Session{Path: path, Err: cmp.Or(err, errors.New("it has no table of sessions"))})
		}
	}
	return all
}

// Read implements [Reader].
func (OpenCode) Read(ctx context.Context, s Session, visit func(Turn)) (skipped int, err error) {
	rows := `SELECT message.data ->> 'role', message.data, part.data FROM message JOIN part
		ON part.message_id = message.id WHERE message.session_id = ? ORDER BY message.time_created, message.id, part.id`
	if s.table == "session_v2" {
		rows = `SELECT type, data, data FROM session_message WHERE session_id = ? ORDER BY seq`
	}
	err = query(ctx, s.Path, rows, s.row, func(row *sqlite3.Stmt) {
		role, content := row.ColumnText(0), gjson.Parse(row.ColumnText(2))
		if !gjson.Valid(content.Raw) {
			skipped++
			return
		}
		parts := []record{content}
		if inner := content.Get("content"); role == "assistant" && inner.IsArray() {
			parts = inner.Array()
		}
		for _, part := range parts {
			if turn, ok := openCodesTurn(role, gjson.Get(row.ColumnText(1), "time.created"), part, s.Folder); ok {
				visit(turn)
			}
		}
	})
	return skipped, err
}

func openCodesTurn(role string, created, part record, folder string) (Turn, bool) {
	// A fork gives its copies new IDs, but keeps their times.
	text := part.Get("text").Str
	turn := Turn{Kind: Answered, ID: created.Raw + text, At: timeOf(created), Text: text}
	switch partType := cmp.Or(part.Get("type").Str, "text"); {
	case partType == "tool":
		calls, state, id := pending{}, part.Get("state"), created.Raw+cmp.Or(part.Get("callID").Str, part.Get("id").Str)
		calls.start(id, cmp.Or(part.Get("tool").Str, part.Get("name").Str), state.Get("input"), folder)
		turn, isCall := calls.end(id, turn.At)
		turn.Output = cmp.Or(state.Get("output").Str, textOf(state.Get("content")), state.Get("error.message").Str,
			state.Get("error").Str)
		if turn.Outcome = outcomeOf(state.Get("metadata.exit")); turn.Kind == Edited {
			turn.Outcome = workedIf(state.Get("status").Str == "completed")
		}
		return turn, isCall
	case role == "synthetic":
		turn.Kind = SentBack
		return turn, strings.Contains(text, cue.SentBack)
	case role == "user":
		turn.Kind = Said
		// `opencode run` puts quotes around a prompt that has spaces.
		if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
			turn.Text = strings.ReplaceAll(text[1:len(text)-1], `\"`, `"`)
		}
		fallthrough
	case role == "assistant":
		return turn, partType == "text" && !part.Get("synthetic").Bool()
	}
	return turn, false
}

// query runs a statement that has at most one parameter. The host may be writing to the database meanwhile.
func query(ctx context.Context, path, statement, parameter string, visit func(*sqlite3.Stmt)) error {
	address := url.URL{Scheme: "file", Opaque: url.PathEscape(path), RawQuery: "mode=ro&_pragma=busy_timeout(3000)"}
	db, err := sqlite3.OpenContext(ctx, address.String())
	if err != nil {
		return err
	}
	defer db.Close()
	rows, _, err := db.Prepare(statement)
	if err != nil {
		return err
	}
	if rows.BindCount() > 0 {
		err = rows.BindText(1, parameter)
	}
	for err == nil && rows.Step() {
		visit(rows)
	}
	return errors.Join(err, rows.Err(), rows.Close())
}
