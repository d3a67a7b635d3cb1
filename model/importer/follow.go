package importer

import (
	"context"
	"fmt"
	"strings"

	"texsmith/codec/surface"
	"texsmith/model/catalog"
)

// follow renews the textures that depend on the imported one.
func (s subject) follow(ctx context.Context, i *Import) error {
	c := s.view
	i.followers = map[*catalog.Texture]*surface.Surface{}
	for _, follower := range c.Followers(i.Texture) {
		present, err := s.view.Load(ctx, follower)
		if err != nil {
			return err
		}
		renewed, err := i.Texture.Game.Follow(ctx, i.Before, i.After, present)
		if err != nil {
			return fmt.Errorf("renewing %s: %w", follower.ID, err)
		}
		if renewed == nil || renewed.Equal(present) {
			continue
		}
		i.followers[follower] = renewed
		i.Followers = append(i.Followers, follower.ID)
		var others []string
		for _, leader := range c.Leaders(follower) {
			if leader.ID != i.Texture.ID {
				others = append(others, leader.ID)
			}
		}
		if len(others) > 0 {
			i.Notes = append(i.Notes, Warn("The game also clips %s to %s, which changes. Give them the same outline.",
				strings.Join(others, ", "), follower.ID))
		}
	}
	return nil
}
