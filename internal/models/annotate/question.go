// Package annotate has a language model judge the tuples of a file or of a live study.
package annotate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"extrema/internal/models/endpoint"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// A Question is what is asked of a tuple. If it has a scale, the tuple is one item to rate.
type Question struct {
	study.Dimension
	Instructions string
	// Ties lets a pair be called equal.
	Ties bool
}

// Options shape a run.
type Options struct {
	// Trial, unless zero, is the most tuples to ask about.
	Trial int
	// Show, unless nil, is given each prompt and the answer to it. Calls may overlap.
	Show func(prompt endpoint.Prompt, answer string)
}

// A Result says how far a run got.
type Result struct {
	// Added counts this run's tuples, and Left those of a file that it did not get to or that failed.
	Added, Left int
	Failures    endpoint.Failures
	// Waiting is set if a study has nothing for the model now, but may have later.
	Waiting bool
}

// A shownItem is an item as the model sees it.
type shownItem struct{ text, context, image string }

// A judgment is the model's reply, and also what the server takes. Positions count from 1.
type judgment struct {
	Best   *number `json:"best,omitzero"`
	Worst  *number `json:"worst,omitzero"`
	Rating *number `json:"rating,omitzero"`
	Tie    bool    `json:"tie,omitzero"`
}

// A number may come in quotation marks.
type number float64

func (n *number) UnmarshalJSON(data []byte) error {
	value, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	*n = number(value)
	return err
}

func (n *number) isWhole(from, to int) bool {
	return n != nil && float64(*n) == math.Trunc(float64(*n)) && *n >= number(from) && *n <= number(to)
}

// A form is a way to answer: how it is asked for, and which replies fit it.
type form interface {
	wording() string
	// read returns the reply without anything that was not asked for.
	read(judgment) (judgment, error)
	describe(judgment, []shownItem) string
}

func (q Question) form(items int) form {
	if q.Scale.Points() > 1 {
		return ratingForm{q.Dimension}
	}
	return picksForm{q, items}
}

type picksForm struct {
	Question
	items int
}

// wording has no numbers in its example, since a model would favour them.
func (f picksForm) wording() string {
	text := fmt.Sprintf(`Reply with only this JSON: {"best": N, "worst": N}. "best" is the number of the item that you choose as %s, and "worst" that of another, which you choose as %s.`,
		"“"+cmp.Or(f.Best, "most, highest or best")+"”", "“"+cmp.Or(f.Worst, "least, lowest or worst")+"”")
	if f.Ties {
		text += ` If they are equal, reply {"tie": true}.`
	}
	return text
}

func (f picksForm) read(j judgment) (judgment, error) {
	switch {
	case j.Tie && f.Ties && j.Best == nil && j.Worst == nil:
		return judgment{Tie: true}, nil
	case j.Tie:
		return j, errors.New("the reply has a tie where picks were asked for")
	case !j.Best.isWhole(1, f.items) || !j.Worst.isWhole(1, f.items):
		return j, fmt.Errorf(`"best" and "worst" must be whole numbers from 1 to %d`, f.items)
	case *j.Best == *j.Worst:
		return j, errors.New(`"best" and "worst" must differ`)
	}
	return judgment{Best: j.Best, Worst: j.Worst}, nil
}

func (picksForm) describe(j judgment, items []shownItem) string {
	if j.Tie {
		return "a tie"
	}
	named := func(n *number) string { return fmt.Sprint(int(*n), " ", tabular.Quote(items[int(*n)-1].text)) }
	return "best " + named(j.Best) + ", worst " + named(j.Worst)
}

type ratingForm struct{ study.Dimension }

func (f ratingForm) wording() string {
	var labels []string
	for point := f.Scale.Min; point <= f.Scale.Max; point++ {
		if label := f.PointLabel(point); label != "" {
			labels = append(labels, fmt.Sprintf("%d means “%s”", point, label))
		}
	}
	text := fmt.Sprintf(`Reply with only this JSON: {"rating": N}, with a whole number from %d to %d`, f.Scale.Min, f.Scale.Max)
	return strings.Join(slices.Insert(labels, 0, text), "; ") + "."
}

func (f ratingForm) read(j judgment) (judgment, error) {
	if !j.Rating.isWhole(f.Scale.Min, f.Scale.Max) {
		return j, fmt.Errorf(`"rating" must be a whole number from %d to %d`, f.Scale.Min, f.Scale.Max)
	}
	return judgment{Rating: j.Rating}, nil
}

func (ratingForm) describe(j judgment, _ []shownItem) string {
	return fmt.Sprint("rating ", int(*j.Rating))
}

// prompt gives the instructions as the system's message, and the rest as the user's.
func (q Question) prompt(id string, items []shownItem) endpoint.Prompt {
	p := endpoint.Prompt{ID: id, System: strings.TrimSpace(q.Instructions)}
	var paragraphs, list []string
	for i, item := range items {
		if context := "Context: " + endpoint.OneLine(item.context); item.context != "" && !slices.Contains(paragraphs, context) {
			paragraphs = append(paragraphs, context)
		}
		line := fmt.Sprintf("%d. %s", i+1, endpoint.OneLine(item.text))
		if item.image != "" {
			p.Images = append(p.Images, item.image)
			line = fmt.Sprintf("%s (image %d)", strings.TrimSpace(line), len(p.Images))
		}
		list = append(list, line)
	}
	p.User = strings.Join(append(paragraphs, q.Question, strings.Join(list, "\n"), q.form(len(items)).wording()), "\n\n")
	return p
}

func (q Question) ask(ctx context.Context, client *endpoint.Client, id string, items []shownItem, opts Options) (judgment, error) {
	form, prompt := q.form(len(items)), q.prompt(id, items)
	reply, err := client.Ask(ctx, prompt, func(j judgment) error {
		_, err := form.read(j)
		return err
	})
	if _, unanswered := errors.AsType[*endpoint.UnansweredError](err); unanswered {
		texts := lists.Map(items, func(item shownItem) string { return item.text })
		return reply, fmt.Errorf("%s: %w", tabular.QuoteAll(texts), err)
	} else if err != nil {
		return reply, err
	}
	if opts.Show != nil {
		opts.Show(prompt, form.describe(reply, items))
	}
	return form.read(reply)
}
