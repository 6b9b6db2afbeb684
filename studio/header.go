package studio

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"winnow/studio/look"
	"winnow/studio/modal"
	"winnow/studio/session"
)

// quickFilter is a position of the switch above a collection.
type quickFilter struct{ label, expr string }

var quickFilters = []quickFilter{
	{"All", ""},
	{"Unreviewed", "verdict=none,stale"},
	{"Approved", "verdict=approved"},
	{"Rejected", "verdict=rejected"},
	{"Bookmarked", "bookmark"},
}

// header is the bar above the picture: which item this is, and the filter of a collection.
type header struct {
	box  *fyne.Container
	desk *desk

	previous, next *look.Button
	title, place   *look.Text

	filters     *fyne.Container
	quick       *look.Segmented
	filter      *look.Entry
	filterShown string
	filterError *look.Text
}

func newHeader(d *desk) *header {
	h := &header{
		desk:     d,
		previous: look.IconButton(look.IconPrevious, "Previous item (←)", func() { d.step(-1) }),
		next:     look.IconButton(look.IconNext, "Next item (→)", func() { d.step(1) }),
		title:    look.NewText(""), place: look.Caption(""),
		filter: look.NewEntry("Filter, such as answer=3 tag=hard"), filterError: look.Hint("", look.Bad),
	}
	h.title.Style.Bold, h.title.Overflow = true, look.Shorten
	h.place.TextSize = look.TextSize
	var labels []string
	for _, quick := range quickFilters {
		labels = append(labels, quick.label)
	}
	h.quick = look.NewSegmented(labels, func(i int) { d.session.SetFilter(quickFilters[i].expr) })
	h.filter.OnSubmitted = d.session.SetFilter
	h.filters = look.Column(4, look.Row(8, h.quick, look.Grow(h.filter)), h.filterError)
	h.box = look.Panel(look.Surface, look.Pad(8, 6, look.Column(look.Gap,
		look.Row(look.Gap, look.Row(0, h.previous, h.next), look.Grow(h.title), h.place), h.filters)))
	return h
}

func (h *header) update() {
	s := h.desk.session
	source, shown := s.Source(), h.desk.shown()
	list, err := s.List()
	h.previous.SetEnabled(s.Index() > 0)
	h.next.SetEnabled(s.Index() < list.Len()-1)
	if shown == nil {
		h.title.SetText(session.Title(s.InView()))
	} else {
		h.title.SetText(fmt.Sprintf("%s · seed %d", h.desk.titleOf(shown.Item), shown.Item.Recipe.Seed))
	}
	place := ""
	if !list.Endless() && list.Len() > 0 {
		place = look.Count(s.Index()+1) + " of " + look.Count(list.Len())
	}
	h.place.SetText(place)

	look.SetVisible(h.filters, !source.IsTask())
	h.quick.SetSelected(slices.IndexFunc(quickFilters, func(q quickFilter) bool { return q.expr == source.Filter }))
	if source.Filter != h.filterShown {
		h.filterShown = source.Filter
		h.filter.Replace(source.Filter)
	}
	if look.SetVisible(h.filterError, err != nil); err != nil {
		h.filterError.SetText(modal.Sentence(err))
	}
	look.Relayout(h.box)
}
