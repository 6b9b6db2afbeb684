package studio

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"winnow/generator/audit"
	"winnow/store"
	"winnow/studio/canvas"
	"winnow/studio/insights"
	"winnow/studio/look"
	"winnow/studio/prefs"
	"winnow/studio/session"
)

// The ways in which the centre shows a source, in the order of their switch.
const (
	gridLayout = iota
	itemLayout
	insightsLayout
)

var layoutNames = []string{gridLayout: "Grid", itemLayout: "Item", insightsLayout: "Insights"}

// centre shows the source as a grid, as one item, or as charts.
type centre struct {
	box    *fyne.Container
	desk   *desk
	layout int
	panes  [3]fyne.CanvasObject

	insights    *insights.Panel
	summarized  int // the session's revision that the charts show, or are being counted for
	stopSummary func()
	audited     int // likewise for the audit
	stopAudit   func()
}

func newCentre(d *desk) *centre {
	c := &centre{desk: d, insights: insights.New(), summarized: -1, stopSummary: func() {}, audited: -1, stopAudit: func() {}}
	if c.layout = slices.Index(layoutNames, prefs.Get().Layout); c.layout < 0 {
		c.layout = itemLayout
	}
	c.insights.Catalogue = d.session.Catalogue
	c.insights.OnFilter = func(term string) {
		if where := d.session.Source().Filter; !strings.Contains(" "+where+" ", " "+term+" ") {
			d.session.SetFilter(where + " " + term)
		}
	}
	c.panes = [...]fyne.CanvasObject{gridLayout: d.browser.box, itemLayout: d.stage.box, insightsLayout: c.insights}
	c.box = container.NewStack(c.panes[:]...)
	return c
}

func (c *centre) setLayout(layout int) {
	if layout == c.layout {
		c.desk.update()
		return
	}
	c.layout = layout
	prefs.Change(func(v *prefs.Values) { v.Layout = layoutNames[layout] })
	c.desk.stage.view.Select(canvas.None)
	c.desk.update()
}

// toggle switches between a layout and the single item.
func (c *centre) toggle(layout int) {
	if c.layout == layout {
		layout = itemLayout
	}
	c.setLayout(layout)
}

func (c *centre) update() {
	for layout, pane := range c.panes {
		if visible := layout == c.layout; visible != pane.Visible() {
			look.SetVisible(pane, visible)
			look.Relayout(c.box)
		}
	}
	s := c.desk.session
	if c.layout != insightsLayout {
		c.stopAudit()
		return
	}
	c.audit()
	if c.insights.SetBlind(c.desk.blind()); c.summarized == s.Revision() {
		return
	}
	c.summarized = s.Revision()
	c.stopSummary()
	c.insights.SetBusy(true)
	source := s.Source()
	c.stopSummary = s.Summarize(func(summary *store.Summary, err error) {
		c.insights.SetBusy(false)
		if err != nil {
			c.insights.SetError(err)
			return
		}
		c.insights.SetSummary(summary, scopeOf(source, summary.Items))
	})
}

// audit starts anew when the view has changed, or when the last one was stopped because nobody was looking.
func (c *centre) audit() {
	s := c.desk.session
	if c.audited == s.Revision() {
		return
	}
	c.stopAudit()
	c.audited = s.Revision()
	c.insights.SetAuditProgress(0, 0)
	cancel := s.AuditView(c.insights.SetAuditProgress, func(report audit.Report, err error) {
		c.stopAudit = func() {}
		c.insights.SetAudit(report, err)
	})
	c.stopAudit = func() {
		cancel()
		c.audited = -1
	}
}

func scopeOf(source session.Source, items int) string {
	scope := session.Title(source.Collection)
	if source.IsTask() {
		scope = fmt.Sprintf("The first %s seeds", look.Count(items))
	}
	if source.Filter != "" {
		scope += " with " + source.Filter
	}
	return scope
}
