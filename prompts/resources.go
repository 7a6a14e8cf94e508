package prompts

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"

	"mcp-memory/budget"
	"mcp-memory/internal/agent/block"
	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/guard"
	"mcp-memory/internal/base/lazy"
	"mcp-memory/internal/base/quote"
	"mcp-memory/internal/base/text"
	"mcp-memory/internal/project/scope"
	"mcp-memory/internal/service/view"
	"mcp-memory/internal/upkeep/review"
	"mcp-memory/vault"
)

const (
	markdownType = "text/markdown"
	jsonType     = "application/json"
)

// A readFunc returns the text of the resource whose URI has a path.
type readFunc func(ctx context.Context, c scope.Caller, path string) (string, error)

func (f front) registerResources(s *server.MCPServer) {
	add := func(uri, name, description, mime string, read readFunc) {
		handler := f.reader(mime, read)
		if strings.Contains(uri, "{") {
			described, typed := mcp.WithTemplateDescription(description), mcp.WithTemplateMIMEType(mime)
			s.AddResourceTemplate(mcp.NewResourceTemplate(uri, name, described, typed), handler)
		} else {
			described, typed := mcp.WithResourceDescription(description), mcp.WithMIMEType(mime)
			s.AddResource(mcp.NewResource(uri, name, described, typed), handler)
		}
	}
	add("memory://context", "context", "The memory block.", markdownType, f.readContext)
	add("memory://budget/memory", "MEMORY.md", "Notes on the environment, shown in every task.",
		markdownType, f.readNotes)
	add("memory://budget/user", "USER.md", "Notes on the user, shown in every task.", markdownType, f.readNotes)
	add("memory://tasks", "tasks", "All tasks, newest first.", jsonType, f.readTasks)
	add("memory://status", "status", "The current task, its rules, and what needs review.", jsonType, f.readStatus)
	// With +, a variable also matches parameters in any order.
	add("memory://context?{+query}", "scoped-context", "The memory block for task=, cwd= or session=, joined by &.",
		markdownType, f.readContext)
	add("memory://task/{+taskId}", "task", "One task's vault.", jsonType, f.readTask)

	var hooks server.Hooks
	hooks.AddBeforeReadResource(func(_ context.Context, _ any, req *mcp.ReadResourceRequest) {
		req.Params.URI = unescaped().ReplaceAllStringFunc(req.Params.URI, url.PathEscape)
	})
	server.WithHooks(&hooks)(s)
}

// unescaped matches what people type into a URI and no template takes: Chinese, spaces
// and Windows paths.
var unescaped = lazy.Regexp(`[^!-~]|\\`)

func (f front) reader(
	mime string, read readFunc,
) func(context.Context, mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
	return func(ctx context.Context, req mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
		path, args, err := parseURI(req.Params.URI)
		if err != nil {
			return nil, invalid(advice.New("the URI is malformed", "percent-encode its values"))
		}
		c, err := f.caller(ctx, req.Params.Meta, args, []string{"task", "cwd", "session"})
		if err == nil {
			err = f.admit(ctx, c)
		}
		if err != nil {
			return nil, invalid(err)
		}
		content, err := read(ctx, c, path)
		if errors.Is(err, errNoVault) && !server.IsModernRequest(ctx) {
			return nil, server.NewHandlerError(requestError{mcp.RESOURCE_NOT_FOUND, err})
		}
		if err != nil {
			return nil, invalid(err)
		}
		return []mcp.ResourceContents{mcp.TextResourceContents{URI: req.Params.URI, MIMEType: mime, Text: content}}, nil
	}
}

func parseURI(uri string) (path string, args map[string]string, err error) {
	parsed, err := url.Parse(uri)
	if err != nil {
		return "", nil, err
	}
	// An encoder that writes a space as + also escapes these. Otherwise + is itself, as in c++.
	if strings.ContainsAny(parsed.RawQuery, "/:") {
		parsed.RawQuery = strings.ReplaceAll(parsed.RawQuery, "+", "%2B")
	}
	query, err := url.ParseQuery(parsed.RawQuery)
	args = map[string]string{}
	for name := range query {
		args[name] = query.Get(name)
	}
	return strings.TrimPrefix(parsed.Path, "/"), args, err
}

func (f front) readContext(ctx context.Context, c scope.Caller, _ string) (string, error) {
	block, err := f.memory.Agent.Block(ctx, c)
	return block.Text, err
}

func (f front) readNotes(ctx context.Context, c scope.Caller, target string) (string, error) {
	notes, err := f.memory.Notes(ctx, c, budget.Target(target))
	all := guard.Redact(notes.Text())
	if shown := text.HeadBytes(all, guard.MaxResult); len(shown) < len(all) {
		return fmt.Sprintf("%s%s\n[%s more characters are in the file.]", shown, text.Ellipsis,
			text.Number(text.Len(all[len(shown):]))), err
	}
	return all, err
}

func (f front) readTasks(ctx context.Context, c scope.Caller, _ string) (string, error) {
	tasks, err := f.memory.Tasks(ctx, c)
	if err != nil {
		return "", err
	}
	shown := text.Fitting(tasks, guard.MaxResult)
	return quote.JSON(struct {
		Tasks   []vault.Summary `json:"tasks"`
		Omitted int             `json:"omitted,omitzero"`
	}{shown, len(tasks) - len(shown)})
}

func (f front) readStatus(ctx context.Context, c scope.Caller, _ string) (string, error) {
	here, err := f.memory.Locate(ctx, c)
	if err != nil {
		return "", err
	}
	guides, _ := block.Guides(ctx, f.memory.Service, here)
	var rules []view.Entry
	for _, g := range guides {
		rules = append(rules, g.Entry.ForModel())
	}
	findings := review.Findings(ctx, f.memory.Service, here)
	return quote.JSON(map[string]any{
		"taskId": here.Task.ID, "rules": text.Fitting(rules, guard.MaxResult/2),
		"review": text.Fitting(findings, guard.MaxResult/3),
	})
}

var errNoVault = advice.New("this task has no vault", "memory://tasks lists those that exist")

func (f front) readTask(ctx context.Context, c scope.Caller, label string) (string, error) {
	if label == "" {
		return "", errNoVault
	}
	here, err := f.memory.Locate(ctx, c.In(label))
	if err != nil {
		return "", err
	}
	v := here.Own
	if !v.Exists() {
		return "", errNoVault
	}
	entries := text.Fitting(v.Top(v.Len()), guard.MaxResult)
	for i, e := range entries {
		entries[i].Content = guard.RedactUnder(e.Key, e.Content)
	}
	return quote.JSON(struct {
		TaskID    string        `json:"taskId"`
		Title     string        `json:"title"`
		UpdatedAt int64         `json:"updatedAt"`
		Entries   []vault.Entry `json:"entries"`
		Omitted   int           `json:"omitted,omitzero"`
	}{v.ID(), guard.Excerpt(v.Title(), guard.MaxTitle), v.UpdatedAt(), entries, v.Len() - len(entries)})
}
