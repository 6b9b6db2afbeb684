package venn

import (
	"cmp"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/rng"
)

// The best rule for each cue is fitted to the very items that it is scored on, which can only flatter it.
func TestBestRulesStayWellInsideTheLimits(t *testing.T) {
	const items = 200_000
	for preset, ceiling := range map[string]float64{generator.Standard: 42.5, generator.Hard: 29} {
		params, err := sameRegion.Preset(preset)
		require.NoError(t, err)
		answers := params.Of(targetCountParam)
		table, r := tableFor(answers, params.Of(objectCountParam)), rng.New("test", 0, preset)
		noMarker, noTarget, sizes := answersByCue{}, answersByCue{}, map[int]int{}
		for range items {
			answer := r.Between(answers.Lo, answers.Hi)
			tallies := table.deal(r, answer, Both)
			totals, size := [regions]tally{{targets: tallies[Both].total}}, 0
			slices.SortFunc(tallies[:], func(a, b tally) int { return cmp.Or(a.total-b.total, a.targets-b.targets) })
			for i, t := range tallies {
				totals[i].total = t.total
				size += t.total
			}
			noMarker.add(tallies, answer)
			noTarget.add(totals, answer)
			sizes[size]++
		}
		t.Logf("%s: no marker %.1f%%, no target %.1f%%, sizes %v", preset, noMarker.best(), noTarget.best(), sizes)
		assert.Less(t, noMarker.best(), ceiling, preset)
		assert.Less(t, noTarget.best(), ceiling, preset)
		assert.Len(t, sizes, len(params.Of(objectCountParam).Numerals()), preset)
	}
}

type answersByCue map[[regions]tally]map[int]int

func (a answersByCue) add(cue [regions]tally, answer int) {
	if a[cue] == nil {
		a[cue] = map[int]int{}
	}
	a[cue][answer]++
}

func (a answersByCue) best() float64 {
	hits, items := 0, 0
	for _, answers := range a {
		hits += slices.Max(slices.Collect(maps.Values(answers)))
		for _, n := range answers {
			items += n
		}
	}
	return 100 * float64(hits) / float64(items)
}

func TestEveryAcceptedSizeDealsEveryAnswer(t *testing.T) {
	r := rng.New("test", 0, "deal")
	for hi := 1; hi <= targetCountParam.Max; hi++ {
		for lo := 1; lo <= hi; lo++ {
			for n := hi + spareIcons; n <= objectCountParam.Max; n++ {
				table := tableFor(generator.Span(lo, hi), generator.Exactly(n))
				for answer := lo; answer <= hi; answer++ {
					tallies, targets, total := table.deal(r, answer, LeftOnly), 0, 0
					for _, region := range tallies {
						require.LessOrEqual(t, region.targets, region.total)
						require.LessOrEqual(t, region.total, max(hi+1, (n+regions-1)/regions), "the canvas is sized for this many")
						targets, total = targets+region.targets, total+region.total
					}
					require.Equal(t, n, total)
					require.Equal(t, answer, tallies[LeftOnly].targets)
					require.Greater(t, tallies[LeftOnly].total, answer, "room for the marked icon")
					require.Greater(t, targets, answer, "a target elsewhere")
					require.GreaterOrEqual(t, total-targets, 2, "a decoy of each kind")
				}
			}
		}
	}
}
