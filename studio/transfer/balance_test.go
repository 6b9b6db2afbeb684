package transfer

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"winnow/store"
	"winnow/studio/look/looktest"
)

func TestOnlyEnoughItemsAreCalledBalanced(t *testing.T) {
	looktest.Start(t)
	task := func(counts ...int) (task store.TaskBalance) {
		for i, count := range counts {
			task.Answers.Bars = append(task.Answers.Bars, store.Bar{Value: strconv.Itoa(i), Count: count})
		}
		return task
	}
	for _, c := range []struct {
		want  string
		tasks []store.TaskBalance
	}{
		{"Too few items to tell", []store.TaskBalance{task(1)}},
		{"Too few items to tell", []store.TaskBalance{task(0, 1, 0)}},
		{"Too few items to tell in 1 of 2 tasks", []store.TaskBalance{task(1, 0), task(4, 4)}},
		{"Balanced", []store.TaskBalance{task(1, 1, 1)}},
		{"Skewed", []store.TaskBalance{task(2, 0, 0)}},
	} {
		b := newBalance(nil, func() {})
		b.set(c.tasks)
		assert.Equal(t, c.want, b.verdict.Text())
	}
}
