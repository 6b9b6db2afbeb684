package tasks_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/pngenc"
	"winnow/tasks"
)

// BenchmarkStages times each stage of each task, on seeds drawn afresh. "place" includes "sample".
func BenchmarkStages(b *testing.B) {
	for _, task := range tasks.Catalogue() {
		params, first := task.Defaults(), generator.RandomSeed()
		recipe := func(i int) generator.Recipe { return task.Recipe(params, first+int64(i)) }
		// The later stages take turns over a pool, so that they are timed without the earlier ones.
		var pool []*generator.Instance
		pooled := func(i int) *generator.Instance { return pool[i%len(pool)] }
		stage := func(name string, run func(i int) error) {
			b.Run(task.Scene+"/"+task.Name+"/"+name, func(b *testing.B) {
				for len(pool) < 64 {
					pool = append(pool, build(b, task, recipe(len(pool))).Instance)
				}
				for i := 0; b.Loop(); i++ {
					require.NoError(b, run(i))
				}
			})
		}
		stage("sample", func(i int) error {
			_, err := task.Sample(recipe(i))
			return err
		})
		stage("place", func(i int) error {
			_, err := task.Place(recipe(i))
			return err
		})
		stage("paint", func(i int) error {
			in, err := pooled(i).Paint()
			if err == nil {
				in.Recycle()
			}
			return err
		})
		stage("trace", func(i int) error {
			_, err := pooled(i).Trace()
			return err
		})
		stage("png", func(i int) error {
			pngenc.Encode(pooled(i).Image)
			return nil
		})
	}
}
