package prompts

import (
	"cmp"
	"context"
	"strconv"

	"mcp-memory/internal/base/advice"
	"mcp-memory/internal/hosts/learn"
	"mcp-memory/internal/service"
)

func (f front) learn(ctx context.Context, c service.Caller, args map[string]string) (string, error) {
	page, err := strconv.Atoi(cmp.Or(args["page"], "1"))
	if err != nil {
		return "", advice.New("page is not a number", "give 1 for the first")
	}
	place, err := f.service.Locate(ctx, c)
	if err != nil {
		return "", err
	}
	digest, err := f.service.Learn(ctx, place, learn.Filter{}, page, learn.DefaultMaxChars)
	return digest.Text(), err
}
