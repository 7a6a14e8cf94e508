package transcript

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/tidwall/gjson"
)

// OpenCode reads the tables of sessions in opencode.db. The credentials beside them are never selected.
type OpenCode struct{}

// List implements [Reader].
func (OpenCode) List(ctx context.Context, dir, _ string) (all []Session) {
	path := filepath.Join(dir, "opencode.db")
	if _, err := os.Stat(path); err != nil {
		return nil
	}
	const sessions = `SELECT id, coalesce(parent_id, id), directory, time_created FROM session`
	err := query(ctx, path, sessions, "", func(row *sqlite3.Stmt) {
		s := Session{row: row.ColumnText(0), ID: row.ColumnText(1), Path: path}
		s.Folder = row.ColumnText(2)
		s.Subagent, s.Started = s.ID != s.row, time.UnixMilli(row.ColumnInt64(3))
		all = append(all, s)
	})
	if err != nil {
		return []Session{{Path: path, Err: err}}
	}
	return all
}

// Read implements [Reader].
func (OpenCode) Read(ctx context.Context, s Session, visit func(Turn)) (skipped int, err error) {
	const parts = `SELECT message.data, part.data FROM message JOIN part ON part.message_id = message.id
		WHERE message.session_id = ? ORDER BY message.time_created, message.id, part.id`
	err = query(ctx, s.Path, parts, s.row, func(row *sqlite3.Stmt) {
		message, part := gjson.Parse(row.ColumnText(0)), gjson.Parse(row.ColumnText(1))
		if !gjson.Valid(part.Raw) {
			skipped++
		} else if turn, ok := openCodesTurn(message, part, s.Folder); ok {
			visit(turn)
		}
	})
	return skipped, err
}

func openCodesTurn(message, part record, folder string) (Turn, bool) {
	// A fork gives its copies new IDs, but keeps their times.
	created, text := message.Get("time.created"), part.Get("text").Str
	turn := Turn{Kind: Answered, ID: created.Raw + text, At: timeOf(created), Text: text}
	if part.Get("type").Str == "tool" {
		calls, state, id := pending{}, part.Get("state"), created.Raw+part.Get("callID").Str
		calls.start(id, part.Get("tool").Str, state.Get("input"), folder)
		turn, isCall := calls.end(id, turn.At)
		turn.Output = cmp.Or(state.Get("output").Str, state.Get("error").Str)
		if turn.Outcome = outcomeOf(state.Get("metadata.exit")); turn.Kind == Edited {
			turn.Outcome = workedIf(state.Get("status").Str == "completed")
		}
		return turn, isCall
	}
	if message.Get("role").Str == "user" {
		turn.Kind = Said
		// `opencode run` puts quotes around a prompt that has spaces.
		if len(text) > 2 && text[0] == '"' && text[len(text)-1] == '"' {
			turn.Text = strings.ReplaceAll(text[1:len(text)-1], `\"`, `"`)
		}
	}
	return turn, part.Get("type").Str == "text" && !part.Get("synthetic").Bool()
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
