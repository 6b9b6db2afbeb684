package venn

import "winnow/generator"

func (s *Scene) Objects() []generator.Object { return nil }
