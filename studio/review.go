package studio

import (
	"errors"

	"winnow/store"
	"winnow/studio/modal"
)

// judge gives a verdict. An approval moves on; a rejection or a flag stays, so that a reason can follow.
func (d *desk) judge(verdict store.Verdict) {
	reason := ""
	if verdict == store.Rejected || verdict == store.Flagged {
		reason = d.inspected().Reason
	}
	d.give(verdict, reason)
}

// giveReason puts a reason to the user's rejection or flag, and rejects an item that has neither.
func (d *desk) giveReason(reason string) {
	switch mine := store.Verdict(d.inspected().Verdict); {
	case mine == store.Rejected || mine == store.Flagged:
		d.give(mine, reason)
	case reason != "":
		d.give(store.Rejected, reason)
	}
}

func (d *desk) give(verdict store.Verdict, reason string) {
	switch err := d.session.Judge(verdict, reason); {
	case errors.Is(err, store.ErrNoReviewer):
		d.askReviewer(func() { d.give(verdict, reason) })
	case err != nil:
		d.report(err)
	case verdict == store.Approved && !d.session.Step(1):
		d.status.tell("Approved. That was the last item here.")
	}
}

func (d *desk) askReviewer(then func()) {
	d.dialogs.Ask(modal.Question{
		Title: "Who is reviewing?", Verb: "Continue", Placeholder: "Your name", Text: d.session.Reviewer(),
		Help: "Your verdicts carry this name, in exports too, so that they can be told from a colleague's.",
	}, func(name string, finish func(error)) {
		err := d.session.SetReviewer(name)
		if finish(err); err == nil {
			then()
		}
	})
}

func (d *desk) toggleBookmark() { d.report(d.session.Bookmark(!d.shown().Item.Bookmark)) }

func (d *desk) resetBoxes() { d.report(d.session.Act(d.shown().Item.Key, store.ResetBoxes())) }

// flushed hands over what is being typed before an action.
func (d *desk) flushed(action func()) func() {
	return func() {
		d.inspector.Flush()
		action()
	}
}
