package embeddings

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/hashicorp/go-retryablehttp"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/base/config"
	"mcp-memory/internal/base/textfile"
)

const (
	// keyVariable holds the endpoint's key, unless a file does.
	keyVariable = "MCP_MEMORY_EMBEDDINGS_KEY"

	// batchSize is the lowest limit among common endpoints: DashScope's.
	batchSize = 10
	// maxInput, in bytes, keeps most texts within the 512 tokens of small models. Some
	// servers refuse a longer one instead of cutting it.
	maxInput    = 1200
	maxReply    = 16 << 20
	requestWait = 60 * time.Second
)

// A client calls an OpenAI-compatible /embeddings endpoint. Its errors quote neither
// the request nor the reply, which may hold the key or a user's text.
type client struct {
	settings *config.Settings
	http     *retryablehttp.Client
	// plain is set once the endpoint has refused a request only for its encoding_format.
	plain *atomic.Bool
}

func newClient(settings *config.Settings) client {
	// It retries lost connections, 429 and most of 5xx, and honours Retry-After.
	c := retryablehttp.NewClient()
	c.RetryMax, c.RetryWaitMin, c.Logger = 2, 200*time.Millisecond, nil
	c.CheckRetry = func(ctx context.Context, resp *http.Response, err error) (bool, error) {
		if err == nil && resp.StatusCode == http.StatusInternalServerError {
			return false, nil
		}
		return retryablehttp.DefaultRetryPolicy(ctx, resp, err)
	}
	c.ErrorHandler = retryablehttp.PassthroughErrorHandler
	c.HTTPClient.Timeout = requestWait
	// Entries go to the endpoint that was set, and nowhere else.
	c.HTTPClient.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return client{settings, c, new(atomic.Bool)}
}

// embed returns a vector for each text, all of one size. Some endpoints need to be told to answer in
// floats, and others refuse that field, so a refused request is tried again without it.
func (c client) embed(ctx context.Context, texts []string) ([]vector, error) {
	body := map[string]any{"model": c.settings.EmbeddingsModel, "input": texts}
	if c.plain.Load() {
		return c.send(ctx, body, len(texts))
	}
	body["encoding_format"] = "float"
	vectors, err := c.send(ctx, body, len(texts))
	if errors.Is(err, errRefused) {
		delete(body, "encoding_format")
		if vectors, err = c.send(ctx, body, len(texts)); err == nil {
			c.plain.Store(true)
		}
	}
	return vectors, err
}

// send posts a request for n vectors.
func (c client) send(ctx context.Context, body map[string]any, n int) ([]vector, error) {
	req, err := c.request(ctx, body)
	if err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, errSlow
	case err != nil:
		return nil, fmt.Errorf("cannot reach the embeddings endpoint: %w", err)
	}
	defer resp.Body.Close()
	switch resp.StatusCode {
	case http.StatusOK:
		return readVectors(io.LimitReader(resp.Body, maxReply), n)
	// llama.cpp answers 500 to a text that has too many tokens.
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity,
		http.StatusInternalServerError:
		return nil, advice.Errorf("%w with %d", errRefused, resp.StatusCode).
			Fix("check the model's name and limits")
	}
	status := fmt.Sprint(resp.StatusCode, " ", http.StatusText(resp.StatusCode))
	return nil, advice.Errorf("the embeddings endpoint answered %s", status).
		Fix("check its URL, model and key")
}

func (c client) request(ctx context.Context, fields map[string]any) (*retryablehttp.Request, error) {
	endpoint, err := url.Parse(strings.TrimSpace(c.settings.EmbeddingsURL))
	if err != nil || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, errors.New("embeddingsUrl must start with http:// or https://")
	}
	endpoint.Path = strings.TrimSuffix(strings.TrimRight(endpoint.Path, "/"), "/embeddings") + "/embeddings"
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	key, err := c.key()
	if err != nil {
		return nil, err
	}
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, endpoint.String(), body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	if key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	return req, nil
}

func (c client) key() (string, error) {
	if key := os.Getenv(keyVariable); key != "" || c.settings.EmbeddingsKeyFile == "" {
		return strings.TrimSpace(key), nil
	}
	data, err := os.ReadFile(c.settings.EmbeddingsKeyFile)
	if err == nil {
		data, err = textfile.Decode(data)
	}
	if err != nil {
		return "", fmt.Errorf("cannot read embeddingsKeyFile: %w", err)
	}
	return strings.TrimSpace(string(data)), nil
}

var (
	errSlow      = errors.New("the embeddings endpoint did not answer in time")
	errRefused   = errors.New("the embeddings endpoint refused a text")
	errMalformed = errors.New("the embeddings endpoint did not reply with one vector for each text")
)

func readVectors(body io.Reader, n int) ([]vector, error) {
	var reply struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float64 `json:"embedding"`
		} `json:"data"`
	}
	if err := json.UnmarshalRead(body, &reply); errors.Is(err, context.DeadlineExceeded) {
		return nil, errSlow
	} else if err != nil || len(reply.Data) != n {
		return nil, errMalformed
	}
	vectors := make([]vector, n)
	for at, item := range reply.Data {
		if item.Index != nil {
			at = *item.Index
		}
		placeIsFree := 0 <= at && at < n && vectors[at].values == nil
		sizeIsRight := len(item.Embedding) > 0 && len(item.Embedding) == len(reply.Data[0].Embedding)
		if !placeIsFree || !sizeIsRight {
			return nil, errMalformed
		}
		vectors[at] = quantize(item.Embedding)
	}
	return vectors, nil
}
