//go:build e2e

package e2e

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// A turn is what a scripted model answers: a call or else a text, and how full its context is.
type turn struct {
	call   *toolCall
	text   string
	tokens int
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
	if t.call != nil {
		function := args{"name": t.call.name, "arguments": t.call.arguments()}
		call := args{"index": 0, "id": rand.Text(), "type": "function", "function": function}
		delta, finish = args{"role": "assistant", "tool_calls": []args{call}}, "tool_calls"
	}
	stream(w, args{
		"choices": []args{{"index": 0, "delta": delta, "finish_reason": finish}},
		"usage":   args{"prompt_tokens": t.tokens, "completion_tokens": 1, "total_tokens": t.tokens + 1},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func anthropicMessages(w http.ResponseWriter, _ *http.Request, t turn) {
	block, delta, stop := args{"type": "text", "text": ""}, args{"type": "text_delta", "text": t.text}, "end_turn"
	if t.call != nil {
		block = args{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": t.call.name, "input": args{}}
		delta, stop = args{"type": "input_json_delta", "partial_json": t.call.arguments()}, "tool_use"
	}
	usage := args{"input_tokens": t.tokens, "output_tokens": 1}
	stream(w,
		args{"type": "message_start", "message": args{
			"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "mock", "content": []args{},
			"usage": usage,
		}},
		args{"type": "content_block_start", "index": 0, "content_block": block},
		args{"type": "content_block_delta", "index": 0, "delta": delta},
		args{"type": "content_block_stop", "index": 0},
		args{"type": "message_delta", "delta": args{"stop_reason": stop}, "usage": usage},
		args{"type": "message_stop"})
}

// openAIResponses takes a tool's name as namespace.name.
func openAIResponses(w http.ResponseWriter, _ *http.Request, t turn) {
	item := args{"type": "message", "role": "assistant", "content": []args{{"type": "output_text", "text": t.text}}}
	if t.call != nil {
		item = args{
			"type": "function_call", "call_id": rand.Text(), "name": t.call.name, "arguments": t.call.arguments(),
		}
		if namespace, name, ok := strings.Cut(t.call.name, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
	}
	id, usage := rand.Text(), args{"input_tokens": t.tokens, "output_tokens": 1, "total_tokens": t.tokens + 1}
	stream(w,
		args{"type": "response.created", "response": args{"id": id}},
		args{"type": "response.output_item.done", "item": item},
		args{"type": "response.completed", "response": args{"id": id, "usage": usage}})
}

func geminiContent(w http.ResponseWriter, r *http.Request, t turn) {
	part := args{"text": t.text}
	if t.call != nil {
		part = args{"functionCall": args{"name": t.call.name, "args": t.call.a}}
	}
	response := args{
		"candidates":    []args{{"content": args{"role": "model", "parts": []args{part}}, "finishReason": "STOP"}},
		"usageMetadata": args{"promptTokenCount": t.tokens, "candidatesTokenCount": 1, "totalTokenCount": t.tokens + 1},
	}
	if strings.HasSuffix(r.URL.Path, ":streamGenerateContent") {
		stream(w, response)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(response)
}
