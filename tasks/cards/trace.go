package cards

import (
	"winnow/generator"
	"winnow/generator/geom"
)

// Entity is an object of a scene, as scene_ir.entities lists it.
type Entity struct {
	ID   string   `json:"entity_id"`
	Type string   `json:"entity_type"`
	Box  geom.Box `json:"bbox_px"`
}

// Entities lists the cards for a trace.
func (s Set[V]) Entities() []Entity {
	return Map(s, func(c Card[V]) Entity { return Entity{c.ID(), "option_card", c.Box} })
}

// RenderMap is the cards' part of a trace's render_map.
type RenderMap struct {
	Boxes        map[string]geom.Box `json:"option_card_bboxes_px"`
	CorrectLabel string              `json:"correct_label"`
	CorrectBox   geom.Box            `json:"correct_option_bbox_px"`
}

// RenderMap records where the cards are, and which one was picked.
func (s Set[V]) RenderMap(found generator.Solution) RenderMap {
	boxes := ByLabel(s, func(c Card[V]) geom.Box { return c.Box })
	return RenderMap{Boxes: boxes, CorrectLabel: found.Answer, CorrectBox: boxes[found.Answer]}
}

// Map describes each card, in order.
func Map[V comparable, T any](s Set[V], describe func(Card[V]) T) []T {
	described := make([]T, len(s))
	for i, card := range s {
		described[i] = describe(card)
	}
	return described
}

// ByLabel describes each card under its label.
func ByLabel[V comparable, T any](s Set[V], describe func(Card[V]) T) map[string]T {
	described := make(map[string]T, len(s))
	for _, card := range s {
		described[card.Label] = describe(card)
	}
	return described
}
