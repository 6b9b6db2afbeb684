// Package score judges replies against an item's truth.
package score

import (
	"math/big"
	"regexp"
	"strings"
)

var decimal = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)$`)

// Match reports whether a reply gives the true answer. Space around either and case don't matter, and decimal numbers
// compare by exact value. An empty reply is never right.
func Match(truth, reply string) bool {
	truth, reply = strings.TrimSpace(truth), strings.TrimSpace(reply)
	if decimal.MatchString(truth) && decimal.MatchString(reply) {
		a, aOK := new(big.Rat).SetString(truth)
		b, bOK := new(big.Rat).SetString(reply)
		return aOK && bOK && a.Cmp(b) == 0
	}
	return reply != "" && strings.EqualFold(truth, reply)
}
