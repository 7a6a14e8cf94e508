package transcript

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"mcp-memory/internal/project/scope"
)

// Gemini reads tmp/SLUG/chats: logs to replay, or in the older form one JSON document for each session.
type Gemini struct{}

// List implements [Reader].
func (Gemini) List(ctx context.Context, dir, project string) (all []Session) {
	for slug, folder := range geminisProjects(dir, project) {
		chats := filepath.Join(dir, "tmp", slug, "chats")
		for _, path := range filesIn(chats, "*.jsonl", "*.json") {
			s := Session{Path: path, PastSession: scope.PastSession{Folder: folder}}
			// The host turns an older file into a log when it resumes the session.
			if _, err := os.Stat(path + "l"); err == nil {
				continue
			}
			_, s.Err = eachGeminiRecord(ctx, path, func(r record) verdict {
				s.ID, s.Started = strings.Clone(r.Get("sessionId").Str), timeOf(r.Get("startTime"))
				s.Subagent = r.Get("kind").Str == "subagent"
				return enough
			})
			if parent := filepath.Dir(path); parent != chats {
				s.ID, s.Subagent = filepath.Base(parent), true
			}
			all = append(all, s)
		}
	}
	return all
}

// geminisProjects returns the folder of each slug. An older slug is a hash, so only the caller's own is known.
func geminisProjects(dir, project string) map[string]string {
	folders := map[string]string{fmt.Sprintf("%x", sha256.Sum256([]byte(project))): project}
	list, _ := os.ReadFile(filepath.Join(dir, "projects.json")) // Without it there are still the marks below.
	for folder, slug := range gjson.GetBytes(list, "projects").Map() {
		if filepath.IsLocal(slug.Str) {
			folders[slug.Str] = folder
		}
	}
	slugs, _ := os.ReadDir(filepath.Join(dir, "tmp"))
	for _, slug := range slugs {
		if mark, err := os.ReadFile(filepath.Join(dir, "tmp", slug.Name(), ".project_root")); err == nil {
			folders[slug.Name()] = strings.TrimSpace(string(mark))
		}
	}
	return folders
}

// eachGeminiRecord takes a file of the older form for one record.
func eachGeminiRecord(ctx context.Context, path string, visit func(record) verdict) (skipped int, _ error) {
	if filepath.Ext(path) != ".json" {
		return eachRecord(ctx, path, visit)
	}
	if info, err := os.Stat(path); err == nil && info.Size() > 2*maxLine {
		return 0, errors.New("it is one document of over 32 MiB")
	}
	data, err := os.ReadFile(path)
	if err == nil && (!gjson.ValidBytes(data) || visit(gjson.ParseBytes(data)) == unknown) {
		skipped++
	}
	return skipped, err
}

// Read implements [Reader].
func (Gemini) Read(ctx context.Context, s Session, visit func(Turn)) (int, error) {
	log := replay{folder: s.Folder, turns: map[string][]Turn{}}
	skipped, err := eachGeminiRecord(ctx, s.Path, log.apply)
	for _, id := range log.order {
		for _, turn := range log.turns[id] {
			visit(turn)
		}
	}
	return skipped, err
}

// A replay has the turns of each message, as its last record gives them.
type replay struct {
	folder string
	order  []string
	turns  map[string][]Turn
}

func (log *replay) apply(r record) verdict {
	if to := r.Get("$rewindTo"); to.Exists() {
		if at := slices.Index(log.order, to.Str); at >= 0 {
			for _, id := range log.order[at:] {
				delete(log.turns, id)
			}
			log.order = log.order[:at]
		}
		return known
	}
	if r.Get("id").Exists() {
		log.set(r)
		return known
	}
	// Compaction sets fewer messages, or patches them. What it drops or shortens was still said.
	for _, message := range slices.Concat(r.Get("messages").Array(), r.Get("$set.messages").Array()) {
		log.set(message)
	}
	return verdictOn(r.Get("$set").Exists() || r.Get("$patch").Exists() || r.Get("sessionId").Exists())
}

func (log *replay) set(message record) {
	id, at := strings.Clone(message.Get("id").Str), timeOf(message.Get("timestamp"))
	if _, seen := log.turns[id]; !seen {
		log.order = append(log.order, id)
	}
	turns := []Turn{}
	if kind, ok := map[string]Kind{"user": Said, "gemini": Answered}[message.Get("type").Str]; ok {
		turns = append(turns, Turn{Kind: kind, ID: id, At: at, Text: strings.Clone(textOf(message.Get("content")))})
	}
	calls := pending{}
	for _, call := range message.Get("toolCalls").Array() {
		callID := id + call.Get("id").Str
		calls.start(callID, call.Get("name").Str, call.Get("args"), log.folder)
		if turn, ok := calls.end(callID, at); ok {
			response := call.Get("result.0.functionResponse.response")
			output := cmp.Or(response.Get("output").Str, response.Get("error").Str)
			if turn.Outcome = exitAfter(output, "\nExit Code"); call.Get("status").Str == "success" {
				turn.Outcome = cmp.Or(turn.Outcome, Worked)
			}
			turn.Output = geminisOutput(output)
			turns = append(turns, turn)
		}
	}
	log.turns[id] = turns
}

// geminisOutput drops the fields that the host puts around an output. Of a long one it keeps a copy of the ends,
// since a whole session's turns wait for the end of the log.
func geminisOutput(result string) string {
	const end = 6 << 10
	if _, output, ok := strings.Cut(result, "Output: "); ok {
		result = output
	}
	for _, field := range []string{"\nError: (none)", "\nExit Code: "} {
		result, _, _ = strings.Cut(result, field)
	}
	if len(result) > 2*end {
		return result[:end] + "\n" + result[len(result)-end:]
	}
	return strings.Clone(result)
}
