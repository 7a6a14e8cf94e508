//go:build e2e

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// A turn is what a scripted model answers: some calls or else a text, and how full its context is.
type turn struct {
	calls  []toolCall
	text   string
	tokens int
	// writing, unless nil, stands for the time that a model takes to write a further call. Only Codex starts a
	// call before the message is whole.
	writing func()
}

type toolCall struct {
	name string
	a    args
}

func (c toolCall) arguments() string {
	encoded, _ := json.Marshal(c.a)
	return string(encoded)
}

// A dialect writes a turn as one provider's API does.
type dialect func(http.ResponseWriter, *http.Request, turn)

func stream(w http.ResponseWriter, events ...args) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
}

func chatCompletions(w http.ResponseWriter, _ *http.Request, t turn) {
	delta, finish := args{"role": "assistant", "content": t.text}, "stop"
	var calls []args
	for i, call := range t.calls {
		function := args{"name": call.name, "arguments": call.arguments()}
		calls = append(calls, args{"index": i, "id": rand.Text(), "type": "function", "function": function})
		delta, finish = args{"role": "assistant", "tool_calls": calls}, "tool_calls"
	}
	stream(w, args{
		"choices": []args{{"index": 0, "delta": delta, "finish_reason": finish}},
		"usage":   args{"prompt_tokens": t.tokens, "completion_tokens": 1, "total_tokens": t.tokens + 1},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func anthropicMessages(w http.ResponseWriter, _ *http.Request, t turn) {
	usage, stop := args{"input_tokens": t.tokens, "output_tokens": 1}, "tool_use"
	stream(w, args{"type": "message_start", "message": args{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "mock", "content": []args{},
		"usage": usage,
	}})
	block := func(i int, start, delta args) {
		stream(w,
			args{"type": "content_block_start", "index": i, "content_block": start},
			args{"type": "content_block_delta", "index": i, "delta": delta},
			args{"type": "content_block_stop", "index": i})
	}
	for i, call := range t.calls {
		block(i, args{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": call.name, "input": args{}},
			args{"type": "input_json_delta", "partial_json": call.arguments()})
	}
	if t.calls == nil {
		block(0, args{"type": "text", "text": ""}, args{"type": "text_delta", "text": t.text})
		stop = "end_turn"
	}
	stream(w, args{"type": "message_delta", "delta": args{"stop_reason": stop}, "usage": usage},
		args{"type": "message_stop"})
}

// openAIResponses takes a tool's name as namespace.name.
func openAIResponses(w http.ResponseWriter, _ *http.Request, t turn) {
	id, usage := rand.Text(), args{"input_tokens": t.tokens, "output_tokens": 1, "total_tokens": t.tokens + 1}
	stream(w, args{"type": "response.created", "response": args{"id": id}})
	send := func(item args) { stream(w, args{"type": "response.output_item.done", "item": item}) }
	for i, call := range t.calls {
		if i > 0 && t.writing != nil {
			w.(http.Flusher).Flush()
			t.writing()
		}
		item := args{"type": "function_call", "call_id": rand.Text(), "name": call.name, "arguments": call.arguments()}
		if namespace, name, ok := strings.Cut(call.name, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
		send(item)
	}
	if t.calls == nil {
		send(args{"type": "message", "role": "assistant", "content": []args{{"type": "output_text", "text": t.text}}})
	}
	stream(w, args{"type": "response.completed", "response": args{"id": id, "usage": usage}})
}

func geminiContent(w http.ResponseWriter, r *http.Request, t turn) {
	var parts []args
	for _, call := range t.calls {
		parts = append(parts, args{"functionCall": args{"name": call.name, "args": call.a}})
	}
	if parts == nil {
		parts = []args{{"text": t.text}}
	}
	response := args{
		"candidates":    []args{{"content": args{"role": "model", "parts": parts}, "finishReason": "STOP"}},
		"usageMetadata": args{"promptTokenCount": t.tokens, "candidatesTokenCount": 1, "totalTokenCount": t.tokens + 1},
	}
	if strings.HasSuffix(r.URL.Path, ":streamGenerateContent") {
		stream(w, response)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(response)
}
