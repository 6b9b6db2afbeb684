package store_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"winnow/generator"
	"winnow/generator/gentest"
	"winnow/store"
)

func TestStatus(t *testing.T) {
	d := newDesk(t, "")
	a := func(action store.Action) store.Action { return by("reviewer-a", action) }
	b := func(action store.Action) store.Action { return by("reviewer-b", action) }
	ruling, withdraw, nudge := by("reviewer-c", store.Rule(store.Approved, "")), store.Judge(store.NoVerdict, ""), d.nudge(1, 1)
	for name, c := range map[string]struct {
		actions []store.Action
		want    store.Status
	}{
		"only a note and boxes":   {[]store.Action{store.SetNote("x"), nudge}, store.StatusNone},
		"both approve":            {[]store.Action{a(approve), b(approve)}, store.StatusApproved},
		"changed mind":            {[]store.Action{a(approve), a(reject)}, store.StatusRejected},
		"cleared":                 {[]store.Action{a(approve), a(withdraw)}, store.StatusNone},
		"approved but flagged":    {[]store.Action{a(approve), b(flag)}, store.StatusFlagged},
		"opposed":                 {[]store.Action{a(approve), b(reject)}, store.StatusDisputed},
		"ruled":                   {[]store.Action{a(approve), b(reject), ruling}, store.StatusApproved},
		"rejected after a ruling": {[]store.Action{a(reject), ruling, b(reject)}, store.StatusDisputed},
		"boxes moved afterwards":  {[]store.Action{a(approve), a(nudge)}, store.StatusStale},
		"moved by another":        {[]store.Action{a(approve), b(nudge)}, store.StatusStale},
		"moved and reset":         {[]store.Action{a(approve), a(nudge), b(store.ResetBoxes())}, store.StatusApproved},
		"mended, then approved":   {[]store.Action{a(reject), b(nudge), b(approve)}, store.StatusApproved},
		"boxes before the name":   {[]store.Action{nudge, a(approve)}, store.StatusApproved},
	} {
		it := d.load(1).Item
		for _, action := range c.actions {
			var err error
			it, err = store.Apply(it, action)
			require.NoError(t, err, name)
		}
		assert.Equal(t, c.want, it.Status(), name)
	}
}

func TestDoCommitsWhatApplyShows(t *testing.T) {
	d := newDesk(t, "")
	shown := d.do(1, store.SetNote("before the name"))
	_, err := d.Do(shown, approve)
	require.ErrorIs(t, err, store.ErrNoReviewer)

	for _, a := range []store.Action{d.nudge(1, 2), approve, store.SetTags("x"), store.ResetBoxes(), reject, store.RemoveTags("x")} {
		a = a.By("reviewer-a", time.Now())
		before := d.item(1)
		want, err := store.Apply(shown, a)
		require.NoError(t, err)
		assert.Equal(t, before, shown, "Apply changed its argument")
		shown, err = d.Do(shown, a)
		require.NoError(t, err)
		assert.Equal(t, want, shown)
	}
	require.Len(t, shown.Reviews, 1)
	assert.Equal(t, "before the name", shown.Review("reviewer-a").Note)
}

func TestContradictingBoxesCannotBeApproved(t *testing.T) {
	d := newDesk(t, "reviewer-a")
	it := d.do(1, d.dropBox(1))
	_, err := d.Do(it, approve)
	require.ErrorIs(t, err, store.ErrContradiction)
	assert.ErrorContains(t, err, "number of boxes")
	assert.Equal(t, it, d.item(1))

	report := d.doAll(approve, 1, 2, 3, 3)
	assert.Equal(t, 2, report.Changed)
	require.Len(t, report.Refused, 1)
	assert.Equal(t, key(1), report.Refused[0].Key)
	assert.True(t, d.item(2).Review("reviewer-a").Bulk)
}

func TestACancelledBulkActionChangesNothing(t *testing.T) {
	d := newDesk(t, "reviewer-a")
	ctx, cancel := context.WithCancel(t.Context())
	_, err := d.DoAll(ctx, selection(1, 2, 3), approve.Into(set), func(int, int) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, d.all())
}

func TestSnapshotsLastAsLongAsApprovals(t *testing.T) {
	d := newDesk(t, "reviewer-a")
	needs := func(seed int64) bool {
		size, err := d.ApprovalBytes(selection(seed))
		require.NoError(t, err)
		return size > 0
	}
	d.do(1, approve)
	d.do(2, approve, reject)
	d.do(3, approve, d.nudge(3, 1))
	want := d.load(1)
	d.reopen(gentest.Catalogue)
	assert.Equal(t, []bool{false, true, false}, []bool{needs(1), needs(2), needs(3)})

	d.reopen(nextVersion())
	got := d.load(1)
	assert.ErrorAs(t, got.Stale, new(*generator.StaleError))
	assert.Equal(t, want.Image.Pix, got.Image.Pix)
	assert.Equal(t, want.Annotation, got.Annotation)
	assert.Equal(t, store.StatusApproved, got.Item.Status())
	_, err := d.Load(key(2))
	assert.ErrorAs(t, err, new(*generator.StaleError))
}

func TestCollections(t *testing.T) {
	d := newDesk(t, "reviewer-a")
	require.NoError(t, d.CreateCollection("Other"))
	assert.ErrorIs(t, d.CreateCollection("Other"), store.ErrCollectionExists)
	d.doAll(store.AddTo(set), 3, 1, 2)
	d.doAll(store.AddTo("Other"), 2, 3)
	d.do(1, approve, store.SetBookmark(true))
	d.do(2, reject)
	assert.Equal(t, keys(3, 1, 2), d.keys(set, ""))
	assert.Equal(t, keys(2, 3), d.keys("Other", ""))

	require.NoError(t, d.RenameCollection("Other", "Second"))
	list, err := d.Collections()
	require.NoError(t, err)
	require.Len(t, list, 2)
	assert.Equal(t, "Second", list[0].Name)
	assert.Equal(t, []int{2, 1, 3, 2, 1}, []int{list[0].Items, list[0].Reviewed(), list[1].Items, list[1].Reviewed(), list[1].Bookmarked})

	require.NoError(t, d.DeleteCollection(set))
	require.NoError(t, d.DeleteCollection("Second"))
	assert.Equal(t, keys(1, 2), d.keys(store.AllItems, ""), "verdicts outlive collections")
	_, err = d.Collection(set)
	assert.ErrorIs(t, err, store.ErrNoCollection)
}

func TestFilters(t *testing.T) {
	d := newDesk(t, "reviewer-a")
	d.do(1, approve, store.AddTags("hard"), store.SetSplit(set, "train"))
	d.do(2, reject, store.SetBookmark(true), store.SetNote("x"))
	d.do(3, d.nudge(3, 1), by("reviewer-b", flag))
	d.do(4, store.AddTags("odd"))
	var sameAnswer []int64
	for seed := int64(1); seed <= 4; seed++ {
		if d.load(seed).Answer == d.load(1).Answer {
			sameAnswer = append(sameAnswer, seed)
		}
	}
	for expr, want := range map[string][]int64{
		"verdict=none": {4}, "verdict=approved,flagged": {1, 3}, "tag=hard,odd": {1, 4}, "tag!=hard seed<4": {2, 3},
		"bookmark": {2}, "bookmark=no note=no": {1, 3, 4}, "split=train": {1}, "reviewer!=reviewer-a": {3, 4},
		`reason="wrong answer"`: {2}, "corrected": {3}, "task=filled version=1 key=" + key(2): {2}, "task!=card": nil,
		"answer=" + d.load(1).Answer.Value: sameAnswer,
	} {
		f, err := d.ParseFilter(expr)
		require.NoError(t, err)
		for _, collection := range []string{set, store.AllItems} {
			found := d.keys(collection, expr)
			assert.Equal(t, keys(want...), found, expr)
			for _, k := range found {
				assert.True(t, d.all()[k].Matches(collection, f), expr)
			}
		}
	}
	_, err := d.ParseFilter("first_fill=red")
	assert.ErrorContains(t, err, "first_filled")
}

func TestLongCollectionsKeepTheirOrder(t *testing.T) {
	d := newDesk(t, "")
	seeds := make([]int64, 20_000)
	for i := range seeds {
		seeds[i] = int64(i)
	}
	d.doAll(store.AddTo(set), seeds...)
	assert.Equal(t, keys(seeds...), d.keys(set, "verdict=none"))
}
