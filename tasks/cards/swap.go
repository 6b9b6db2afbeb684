package cards

import "winnow/generator"

// SwapWith returns the edit that exchanges the values of two cards.
func (c Card[V]) SwapWith(other Card[V]) generator.Edit {
	return generator.Edit{Object: c.ID(), Field: swapField, Value: other.Label}
}
