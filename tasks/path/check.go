package path

import (
	"fmt"
	"slices"

	"winnow/generator/geom"
)

// The least distances that a reader needs, in pixels. Those of the route are measured from its middle.
const (
	edgeClearance  = 12
	discClearance  = 16 // between two discs
	shortestLeg    = 32 // between the discs of consecutive stops, where a direction mark must fit
	routeClearance = 24 // between the route and a disc that it doesn't visit there
	legClearance   = 32 // between two parts of the route
)

// Check judges any arrangement of stops, not only those that Layout makes.
func (s *scene) Check() error {
	if len(s.Stops) < 2 {
		return s.fault("a route needs at least two stops")
	}
	for i, at := range s.Stops {
		if named := lookAlikeIn(s.Named, at.Shape); named != nil {
			return s.fault(fmt.Sprintf("%s could be taken for the named %s", s.name(i), quoted(named)), i)
		}
	}
	return s.checkPlacement()
}

func (s *scene) checkPlacement() error {
	if err := s.checkDiscs(); err != nil {
		return err
	}
	legs := s.route()
	for i := range legs {
		if err := s.checkLeg(legs, i); err != nil {
			return err
		}
	}
	tags, err := s.tags(legs)
	if err != nil {
		return err
	}
	_, err = s.badges(legs, tags)
	return err
}

// room is the part of the picture that may be drawn on.
func (s *scene) room() geom.Box { return s.Canvas.Box().Inset(edgeClearance) }

func (s *scene) checkDiscs() error {
	for i, at := range s.Stops {
		if !s.disc(at.Center).In(s.room()) {
			return s.fault(s.name(i)+" is too close to the edge of the picture", i)
		}
		for k := range i {
			if s.tooClose(i, k) {
				return s.fault(s.name(k)+" and "+s.name(i)+" are too close together", k, i)
			}
		}
	}
	return nil
}

func (s *scene) tooClose(i, k int) bool {
	gap := discClearance
	if geom.Abs(i-k) == 1 {
		gap = shortestLeg
	}
	return closer(s.Stops[i].Center, s.Stops[k].Center, 2*s.radius()+gap)
}

// checkLeg holds a leg against the edge, the discs and the legs before it.
func (s *scene) checkLeg(legs []leg, i int) error {
	l := &legs[i]
	if !l.bounds.In(s.room()) {
		return s.fault(s.nameLeg(i)+" runs off the picture", i, i+1)
	}
	for k, at := range s.Stops {
		if k != i && k != i+1 && l.passes(at.Center, s.radius()+routeClearance) {
			return s.fault(s.nameLeg(i)+" passes too near "+s.name(k), k, i, i+1)
		}
	}
	for k := range legs[:i] {
		if !l.bounds.Inset(-legClearance).Overlaps(legs[k].bounds) {
			continue
		}
		mine, theirs := l.points[:], legs[k].points[:]
		if k == i-1 {
			// Consecutive legs do meet, under the disc that they share.
			hidden := func(p geom.Point) bool { return closer(p, s.Stops[i].Center, s.radius()) }
			mine, theirs = slices.DeleteFunc(slices.Clone(mine), hidden), slices.DeleteFunc(slices.Clone(theirs), hidden)
		}
		if linesMeet(mine, theirs, legClearance) {
			return s.fault(s.nameLeg(i)+" crosses or grazes "+s.nameLeg(k), k, k+1, i, i+1)
		}
	}
	return nil
}

// name says which stop a position holds. People count from 1.
func (s *scene) name(i int) string {
	return fmt.Sprintf("the %s (stop %d)", s.Stops[i].Shape.Name, i+1)
}

func (s *scene) nameLeg(i int) string {
	return "the route from the " + s.Stops[i].Shape.Name + " to the " + s.Stops[i+1].Shape.Name
}

func closer(a, b geom.Point, distance int) bool { return geom.Dist2(a, b) < distance*distance }
