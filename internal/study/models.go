package study

import (
	"cmp"
	"slices"

	"extrema/internal/study/lists"
)

// An AnnotatorKind tells people from language models.
type AnnotatorKind string

// A model takes none of a tuple's places: each model may judge every tuple once.
const (
	Person AnnotatorKind = "person"
	Model  AnnotatorKind = "model"
)

// Check refuses an unknown kind.
func (k AnnotatorKind) Check() error {
	if k != Person && k != Model {
		return Invalidf("kind", "An annotator’s kind is %q or %q, not “%.80s”.", Person, Model, k)
	}
	return nil
}

// IsModel reports whether the annotator's answers are model-labelled.
func (a *Annotator) IsModel() bool { return a.Kind == Model }

// MaxTasksAtOnce bounds the tasks that a model can ask for in one request.
const MaxTasksAtOnce = 256

// modelStep decides what comes next for a model, which needs no consent, practice, tests or quota.
// It may work in a closed study, since closing says only that enough people have answered.
func (s *Study) modelStep(a *Annotator) Step {
	switch {
	case a.Excluded:
		return EndedStep
	case s.State == Draft || s.State == Paused || s.Unworded():
		return PausedStep
	}
	return ModelStep
}

// An AnnotatorSet says whose answers results rest on.
type AnnotatorSet string

// The sets.
const (
	People   AnnotatorSet = "people"
	Models   AnnotatorSet = "models"
	Everyone AnnotatorSet = "all"
)

// ParseAnnotatorSet returns the set of that name, or usual for no name.
func ParseAnnotatorSet(name string, usual AnnotatorSet) (AnnotatorSet, error) {
	set := cmp.Or(AnnotatorSet(name), usual)
	if !slices.Contains([]AnnotatorSet{People, Models, Everyone}, set) {
		return usual, Invalidf("annotators", "Choose the annotators %s, %s or %s, not “%.80s”.", People, Models, Everyone, name)
	}
	return set, nil
}

// Label says what to call results that rest on the set. It is empty for the people's.
func (set AnnotatorSet) Label() string {
	return map[AnnotatorSet]string{Models: ModelLabelled, Everyone: "partly " + ModelLabelled}[set]
}

// ModelLabelled is what a model's answers are called.
const ModelLabelled = "model-labelled"

// Has reports whether the annotator is in the set.
func (set AnnotatorSet) Has(a *Annotator) bool {
	return set == Everyone || a.IsModel() == (set == Models)
}

// Among returns those of the annotators who are in the set.
func (set AnnotatorSet) Among(annotators []Annotator) []Annotator {
	return lists.Filter(annotators, func(a Annotator) bool { return set.Has(&a) })
}

// Of returns the ledger that the study would have with only the annotators who pass keep. It
// chooses among all of them, whichever this ledger has. The store hands out the people's ledger,
// so no figure can include a model unless it asks for one here.
func (l *Ledger) Of(keep func(*Annotator) bool) *Ledger {
	whole := cmp.Or(l.whole, l)
	part := *whole
	part.whole, part.Annotators, part.Entries = whole, nil, make([][]Entry, len(whole.Entries))
	indexes, answers := make([]int32, len(whole.Annotators)), 0
	for i := range whole.Annotators {
		indexes[i] = -1
		if a := &whole.Annotators[i]; keep(a) {
			indexes[i], part.Annotators = int32(len(part.Annotators)), append(part.Annotators, *a)
			answers += a.Practised + a.Answered
		}
	}
	if len(part.Annotators) == len(whole.Annotators) {
		return whole
	}
	for dimension, entries := range whole.Entries {
		kept := make([]Entry, 0, answers)
		for _, e := range entries {
			if e.Annotator = indexes[e.Annotator]; e.Annotator >= 0 {
				kept = append(kept, e)
			}
		}
		part.Entries[dimension] = kept
	}
	return &part
}
