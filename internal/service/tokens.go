package service

import (
	"context"

	"mcp-memory/internal/service/token"
)

func (s *Service) tokens() token.Store { return token.NewStore(s.stores.Tokens) }

// CheckToken returns what a token allows, or [token.ErrInvalid].
func (s *Service) CheckToken(ctx context.Context, secret string) (*token.Grant, error) {
	return s.tokens().Check(ctx, secret)
}

// AddToken issues a token, which cannot be shown again. It is for the owner alone.
func (s *Service) AddToken(ctx context.Context, c Caller, grant token.Grant) (string, error) {
	if err := c.mustOwn(); err != nil {
		return "", err
	}
	return s.tokens().Add(ctx, grant)
}

// Tokens lists what the tokens allow. It is for the owner alone.
func (s *Service) Tokens(ctx context.Context, c Caller) ([]token.Grant, error) {
	if err := c.mustOwn(); err != nil {
		return nil, err
	}
	return s.tokens().List(ctx)
}

// RevokeToken ends a token. It is for the owner alone.
func (s *Service) RevokeToken(ctx context.Context, c Caller, name string) error {
	if err := c.mustOwn(); err != nil {
		return err
	}
	return s.tokens().Revoke(ctx, name)
}
