// Package rng gives named random streams. A stream is a function of its task, seed and name alone, and uses no
// floats, so it is the same on every processor and drawing from one never disturbs another.
package rng

import (
	"math/bits"
	"math/rand/v2"
)

// Rand is one stream. Its mapping from bits to values is written here, not taken from math/rand, because released
// items depend on it.
type Rand struct {
	pcg rand.PCG
}

// New returns the stream that a name has for a task and seed.
func New(task string, seed int64, name string) *Rand {
	const offset, prime = 14695981039346656037, 1099511628211 // FNV-1a
	hash := uint64(offset)
	for _, text := range [...]string{task, "/", name} {
		for i := range len(text) {
			hash = (hash ^ uint64(text[i])) * prime
		}
	}
	first := mix(mix(hash) + uint64(seed))
	r := new(Rand)
	r.pcg.Seed(first, mix(first^hash))
	return r
}

// mix is the finaliser of SplitMix64: neighbouring seeds come out unrelated.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 { return r.pcg.Uint64() }

// Intn returns a number from 0 to n-1. It panics unless n is positive.
func (r *Rand) Intn(n int) int {
	if n <= 0 {
		panic("rng: nothing to choose from")
	}
	hi, _ := bits.Mul64(r.Uint64(), uint64(n)) // the bias is below n/2^64
	return int(hi)
}

// Between returns a number from lo to hi, both included.
func (r *Rand) Between(lo, hi int) int { return lo + r.Intn(hi-lo+1) }

// Bool tosses a coin.
func (r *Rand) Bool() bool { return r.Intn(2) == 1 }

// Chance is true in the given percentage of draws.
func (r *Rand) Chance(percent int) bool { return r.Intn(100) < percent }

// Weighted returns an index with a probability in proportion to its weight.
func (r *Rand) Weighted(weights []int) int {
	total := 0
	for _, weight := range weights {
		total += weight
	}
	index := 0
	for left := r.Intn(total); left >= weights[index]; index++ {
		left -= weights[index]
	}
	return index
}

// Perm returns the numbers from 0 to n-1 in random order.
func (r *Rand) Perm(n int) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	Shuffle(r, order)
	return order
}

// Shuffle puts items in random order.
func Shuffle[T any](r *Rand, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.Intn(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}

// Pick returns one of items.
func Pick[T any](r *Rand, items []T) T { return items[r.Intn(len(items))] }
