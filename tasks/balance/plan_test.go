package balance

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/generator/rng"
)

var update = flag.Bool("update", false, "rewrite the lists of plans")

func eachSetting(t *testing.T, test func(t *testing.T, substitution string, size int)) {
	for _, substitution := range substitutionParam.Choices {
		for size := objectsParam.Min; size <= objectsParam.Max; size++ {
			t.Run(planFile(substitution, size), func(t *testing.T) { test(t, substitution, size) })
		}
	}
}

func writePlans(plans []plan) []byte {
	var text []byte
	for _, p := range plans {
		var words []string
		for _, f := range p {
			for _, row := range f.all() {
				var left, right string
				for i, name := range objectNames {
					left, right = left+strings.Repeat(name, max(row[i], 0)), right+strings.Repeat(name, max(-row[i], 0))
				}
				words = append(words, left+"/"+right)
			}
		}
		text = append(text, strings.Join(words, " ")+"\n"...)
	}
	return text
}

func TestWritePlans(t *testing.T) {
	if !*update {
		t.Skip("the search is slow; go generate runs it")
	}
	eachSetting(t, func(t *testing.T, substitution string, size int) {
		t.Parallel()
		require.NoError(t, os.WriteFile(planFile(substitution, size), writePlans(searchPlans(substitution, size)), 0o600))
	})
}

func TestPlansKeepToTheirSetting(t *testing.T) {
	eachSetting(t, func(t *testing.T, substitution string, size int) {
		plans, allowed := plansFor(substitution, size), efforts[substitution]
		require.Len(t, plans, listLength)
		for _, p := range plans {
			for i, f := range p {
				require.Equal(t, p[0].frame(), f.frame())
				require.False(t, slices.ContainsFunc(f.all(), func(row vector) bool { return row.total() > size }))
				if uses := effort(f.rows, f.query); relations[i] == NotDetermined {
					require.Zero(t, uses)
				} else {
					require.True(t, allowed.Lo <= uses && uses <= allowed.Hi, "%v takes %d", f, uses)
				}
			}
		}
	})
}

// masked returns what a puzzle shows to a reader who can't tell the objects apart.
func masked(p puzzle) (pans [][]int) {
	for _, l := range append(p.scales[:], p.query) {
		for _, pan := range newScale("", "", l, Balanced).pans() {
			var numbers []int
			for _, token := range pan {
				numbers = append(numbers, token.Weight)
			}
			pans = append(pans, numbers)
		}
	}
	return pans
}

// This puts every rule on token counts and numbers at chance, because the puzzle to show is drawn last.
func TestAQuartetDiffersOnlyInItsObjects(t *testing.T) {
	eachSetting(t, func(t *testing.T, substitution string, size int) {
		for _, heaviest := range []int{heaviestParam.Min, heaviestParam.Max} {
			const draws = 200
			found := 0
			for seed := range int64(draws) {
				var q quartet
				if !drawQuartet(rng.New(querySide.ID, seed, "test"), plansFor(substitution, size), heaviest, &q) {
					continue
				}
				if found++; seed%2 == 0 {
					q.mirror()
				}
				for i, p := range q {
					first, own := q[0].shuffled(rng.New(querySide.ID, seed, "shuffle")), p.shuffled(rng.New(querySide.ID, seed, "shuffle"))
					require.Equal(t, masked(first), masked(own))
					require.LessOrEqual(t, slices.Max(slices.Concat(masked(own)...)), heaviest)
					var claims []claim
					for _, l := range own.scales {
						claims = append(claims, claimOf(l, Balanced))
					}
					require.True(t, allHold(claims, own.weights))
					require.Equal(t, relations[i], implied(claims, own.query))
				}
			}
			require.Greater(t, found, draws/2)
		}
	})
}

// A learner that has seen a preset's whole list can do no better than the commonest relation for each value of a cue.
func TestPresetPlansAreEven(t *testing.T) {
	const margin = 1
	for _, plans := range [][]plan{plansFor("short", objectsParam.Default.Lo), plansFor("long", objectsParam.Hard.Lo)} {
		counted := tallyBook{}
		byPart := map[int]map[*tally]bool{}
		for _, p := range plans {
			for relation, f := range p {
				c := candidate{tallies: counted.of(f)}
				c.count(relation, 1)
				for n, seen := range c.tallies {
					part := n % (len(c.tallies) / 2)
					if byPart[part] == nil {
						byPart[part] = map[*tally]bool{}
					}
					byPart[part][seen] = true
				}
			}
		}
		for part, values := range byPart {
			hits := 0
			for seen := range values {
				hits += slices.Max(seen[:])
			}
			require.LessOrEqual(t, 100*hits, (limit-margin)*2*len(relations)*len(plans), "part %d", part)
		}
	}
}
