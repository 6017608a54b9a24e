package study

import (
	"fmt"
	"math"
	"slices"

	"extrema/internal/study/lists"
	"extrema/scoring"
)

// A Purpose says what a tuple is for. Only work is scored.
type Purpose string

// The purposes.
const (
	Work     Purpose = "work"
	Test     Purpose = "test"
	Practice Purpose = "practice"
)

// A Tuple is a set of items that are judged together. It never changes once judged.
type Tuple struct {
	ID int32
	// Items holds item numbers.
	Items   []int32
	Purpose Purpose
	// Key is set for tests and practice.
	Key *AnswerKey
	// Half is the half of an adaptive study that composed the tuple.
	Half uint8
	// Of its Wanted places, Taken hold a counted answer or a running lease.
	Wanted, Taken int
	// MakesUpFor is the withdrawn item for one of whose tuples this one was added, if any.
	MakesUpFor *int32
	// Version is the survey's version, from 1, of which the tuple is a screen. It is 0 for any other.
	Version int32
	// Focused marks one that was added for systems not yet separated, out of the others' budget.
	Focused bool
	// Prompt and its Category are set in an import whose items are systems.
	Prompt, Category string
}

// ItemsOf returns each tuple's items.
func ItemsOf(tuples []Tuple) [][]int32 {
	return lists.Map(tuples, func(t Tuple) []int32 { return t.Items })
}

// RepeatsAnItem reports whether the tuple has an item twice, as an imported one may.
func (t *Tuple) RepeatsAnItem() bool {
	for i, item := range t.Items {
		if slices.Contains(t.Items[:i], item) {
			return true
		}
	}
	return false
}

// A Task is one tuple given to one annotator.
type Task struct {
	Annotator int32
	// Number counts the annotator's tasks from 1.
	Number  int32
	Tuple   int32
	Purpose Purpose
	Key     *AnswerKey
	// Shown holds the items' numbers in the order shown, and Items what is shown.
	Shown []int32
	Items []ItemView
	// Answer is nil until there is one.
	Answer Answer
	// Skipped says that the annotator gave it back, for good.
	Skipped bool
}

// ID returns the task's public name, which says nothing about its tuple.
func (t *Task) ID() string { return fmt.Sprintf("%d-%d", t.Annotator, t.Number) }

// TaskNumber returns the number of the annotator's own task with the given ID.
func (a *Annotator) TaskNumber(id string) (int32, error) {
	var task Task
	_, err := fmt.Sscanf(id, "%d-%d", &task.Annotator, &task.Number)
	if err != nil || task.Annotator != a.ID || task.ID() != id {
		return 0, ErrNoSuchTask
	}
	return task.Number, nil
}

// ErrNoSuchTask answers a request for a task that is someone else's or nobody's.
var ErrNoSuchTask = Errorf(NotFound, "You have no such task.")

// ErrAnsweredOtherwise refuses an answer to a task that was skipped, or has a different one.
var ErrAnsweredOtherwise = Errorf(Conflict, "You have already dealt with this task in another way, and that stands.")

// An ItemView is all that an annotator may see of an item.
type ItemView struct {
	Text    string
	Context string
	Kind    MediaKind
	// File is the random id of an upload. Without one, the media are at URL.
	File, URL string
}

// An Answer holds a judgment for each of the study's dimensions.
type Answer []Judgment

// A Judgment answers a task on one dimension: with two positions, counted from 0
// in the order shown, or with a rating.
type Judgment struct {
	Best, Worst int
	Rating      float64
}

// CheckAnswer refuses an answer that does not fit a task of size items.
func (s *Study) CheckAnswer(answer Answer, size int) error {
	if len(answer) != len(s.Dimensions) {
		return Invalidf("judgments", "Answer each of the study's %d questions.", len(s.Dimensions))
	}
	for i, j := range answer {
		if err := s.checkJudgment(j, &s.Dimensions[i], size); err != nil {
			return Within(Field("judgments").At(i), err)
		}
	}
	return nil
}

// Tie returns the judgment that all of a task's items are the same.
func Tie() Judgment { return Judgment{Best: scoring.Tie, Worst: scoring.Tie, Rating: math.NaN()} }

// IsTie reports whether the judgment is Tie.
func (j Judgment) IsTie() bool { return j.Best == scoring.Tie && j.Worst == scoring.Tie }

func (s *Study) checkJudgment(j Judgment, d *Dimension, size int) error {
	switch {
	case !j.IsTie():
		return s.rules().checkJudgment(j, d, size)
	case !s.Design.Ties:
		return Invalidf("tie", "This study allows no ties.")
	}
	return nil
}

// An AnswerRecord is an answer as it is stored: picks or ratings, one for each dimension.
type AnswerRecord struct {
	Best, Worst []int16
	Ratings     []float64
}

// Record returns the part of an answer that the study's kind uses.
func (s *Study) Record(answer Answer) (record AnswerRecord) {
	for _, j := range answer {
		s.rules().record(&record, j)
	}
	return record
}

// SameAnswer reports whether two answers would be stored alike.
func (s *Study) SameAnswer(a, b Answer) bool {
	x, y := s.Record(a), s.Record(b)
	return slices.Equal(x.Best, y.Best) && slices.Equal(x.Worst, y.Worst) && slices.Equal(x.Ratings, y.Ratings)
}

// Judgment returns the judgment on one dimension, with scoring.None or NaN for what was not asked.
func (r *AnswerRecord) Judgment(dimension int) Judgment {
	if r.Ratings != nil {
		return Judgment{Best: scoring.None, Worst: scoring.None, Rating: r.Ratings[dimension]}
	}
	return Judgment{Best: int(r.Best[dimension]), Worst: int(r.Worst[dimension]), Rating: math.NaN()}
}

// Answer is the inverse of Study.Record. It is nil for an empty record.
func (r *AnswerRecord) Answer() (answer Answer) {
	for dimension := range max(len(r.Best), len(r.Ratings)) {
		answer = append(answer, r.Judgment(dimension))
	}
	return answer
}

// An AnswerKey is the right answer to a test or practice tuple.
type AnswerKey struct {
	// Expected has an entry for each dimension.
	Expected []Expectation `json:"expected"`
	// Feedback is shown after a practice answer.
	Feedback string `json:"feedback,omitempty"`
}

// An Expectation accepts a judgment. What it leaves nil is not checked.
type Expectation struct {
	// Best and Worst are item numbers.
	Best  *int32 `json:"best,omitempty"`
	Worst *int32 `json:"worst,omitempty"`
	// Low and High bound a rating, inclusively.
	Low  *float64 `json:"low,omitempty"`
	High *float64 `json:"high,omitempty"`
}

// Admits reports whether a rating lies in the accepted range.
func (e Expectation) Admits(rating float64) bool {
	return (e.Low == nil || rating >= *e.Low) && (e.High == nil || rating <= *e.High)
}

// Passes reports whether the task has a key, and the answer meets all of it.
func (t *Task) Passes(answer Answer) bool {
	return t.Key != nil && slices.EqualFunc(t.Key.Expected, answer, func(e Expectation, j Judgment) bool {
		if j.IsTie() {
			return e == Expectation{}
		}
		return (e.Best == nil || *e.Best == t.Shown[j.Best]) &&
			(e.Worst == nil || *e.Worst == t.Shown[j.Worst]) && e.Admits(j.Rating)
	})
}
