package rng

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStreamsOfNeighbouringSeedsAreUniformAndIndependent(t *testing.T) {
	var pairs [4][4]int
	for seed := range int64(16000) {
		pairs[New("task", seed, "a").Intn(4)][New("task", seed, "b").Intn(4)]++
	}
	for _, row := range pairs {
		for _, count := range row {
			assert.InDelta(t, 1000, count, 120)
		}
	}
}

func TestWeighted(t *testing.T) {
	r := New("task", 1, "weights")
	counts := make([]int, 4)
	for range 8000 {
		counts[r.Weighted([]int{0, 1, 0, 3})]++
	}
	assert.Zero(t, counts[0]+counts[2])
	assert.InDelta(t, 6000, counts[3], 150)
}

func TestShuffleReachesEveryOrderEqually(t *testing.T) {
	r := New("task", 1, "orders")
	counts := map[[3]int]int{}
	for range 6000 {
		counts[[3]int(r.Perm(3))]++
	}
	assert.Len(t, counts, 6)
	for _, count := range counts {
		assert.InDelta(t, 1000, count, 120)
	}
}
