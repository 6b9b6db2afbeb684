package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"winnow/generator"
	"winnow/store/dataset"
)

// SeedRange is the seeds from First to Last, both included.
type SeedRange struct{ First, Last int64 }

// GenerateRequest asks for every seed of every task.
type GenerateRequest struct {
	Recipes []generator.Recipe // one for each task; their seeds are ignored
	Seeds   []SeedRange        // taken in rising order, each seed once
	// With Shards above 0, only every Shards-th item is made, beginning with number Shard, counted from 0.
	Shard, Shards int
	Target        dataset.Target
}

// GenerateReport is the outcome of Generate.
type GenerateReport struct {
	Written int
	Path    string
}

func (r GenerateReport) String() string { return wrote(r.Written, r.Path) }

// Generate builds items and writes them. It needs no workspace.
func Generate(ctx context.Context, catalogue generator.Catalogue, req GenerateRequest, progress Progress) (GenerateReport, error) {
	recipes, total, err := req.recipes()
	if err != nil {
		return GenerateReport{}, err
	}
	tick := counter(progress, total)
	written, err := send(ctx, req.Target, recipes, func(r generator.Recipe) (*parcel, error) {
		in, err := catalogue.Build(r)
		if err != nil {
			return nil, err
		}
		defer in.Recycle()
		return packInstance(NewItem(in), "", in)
	}, func(generator.Recipe, *parcel) error {
		tick()
		return nil
	})
	return GenerateReport{written, req.Target.Path}, err
}

func (req GenerateRequest) recipes() (recipes iter.Seq[generator.Recipe], total int, err error) {
	shard, shards := int64(req.Shard), int64(max(req.Shards, 1))
	if shard < 0 || shard >= shards {
		return nil, 0, fmt.Errorf("there is no shard %d among %d, counting from 0", shard, shards)
	}
	ranges, count, err := disjoint(req.Seeds)
	return func(yield func(generator.Recipe) bool) {
		skip := shard
		for _, r := range req.Recipes {
			for _, seeds := range ranges {
				for r.Seed = seeds.First + skip; r.Seed <= seeds.Last; r.Seed += shards {
					if !yield(r) {
						return
					}
				}
				skip = r.Seed - seeds.Last - 1
			}
		}
	}, int((count*int64(len(req.Recipes)) - shard + shards - 1) / shards), err
}

// disjoint sorts ranges and trims their overlaps.
func disjoint(ranges []SeedRange) (trimmed []SeedRange, count int64, err error) {
	var next int64
	for _, r := range slices.SortedFunc(slices.Values(ranges), func(a, b SeedRange) int { return cmp.Compare(a.First, b.First) }) {
		if r.First < 0 || r.First > r.Last || r.Last > generator.MaxSeed {
			return nil, 0, fmt.Errorf("seeds %d-%d: a range must rise, within 0-%d", r.First, r.Last, int64(generator.MaxSeed))
		}
		if r.First = max(r.First, next); r.First <= r.Last {
			trimmed, count, next = append(trimmed, r), count+r.Last-r.First+1, r.Last+1
		}
	}
	return trimmed, count, nil
}
