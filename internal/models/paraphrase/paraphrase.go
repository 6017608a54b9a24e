// Package paraphrase has a model reword texts, to make groups for package consistency.
package paraphrase

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"extrema/internal/models"
	"extrema/internal/models/endpoint"
	"extrema/internal/models/words"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// The usual and the largest number of paraphrases of a text.
const (
	DefaultCount = 5
	MaxCount     = 50
)

// A Result holds the texts, and the paraphrases of each.
type Result struct {
	model       string
	items       []models.Item
	Paraphrases [][]string
	Notes       models.Notes
	Failures    endpoint.Failures
}

type reply struct {
	Paraphrases []string `json:"paraphrases"`
}

// Write asks for count paraphrases of each text. Copies of a text are left out.
func Write(ctx context.Context, client *endpoint.Client, items []models.Item, count int) (*Result, error) {
	if count < 1 || count > MaxCount {
		return nil, study.Errorf(study.Invalid, "%s must be from 1 to %d", study.Field("count"), MaxCount)
	}
	r := &Result{model: client.Settings().Model}
	var err error
	if r.items, err = withoutCopies(items); err != nil {
		return nil, err
	}
	r.Paraphrases = make([][]string, len(r.items))
	r.Failures, err = client.Each(ctx, len(r.items), func(ctx context.Context, i int) error {
		text := r.items[i].Wording()
		prompt := endpoint.Prompt{ID: r.items[i].ID, User: fmt.Sprintf(
			"Write %d different paraphrases of the text below, in its own language. Keep its meaning and its tone, and change its wording.\n"+
				`Reply with only this JSON: {"paraphrases": ["…", "…"]}`+"\n\nText: %s", count, endpoint.OneLine(text))}
		answer, err := client.Ask(ctx, prompt, func(answer reply) error {
			if len(answer.differing(text)) == 0 {
				return errors.New("no paraphrase differs from the text")
			}
			return nil
		})
		if err != nil {
			return fmt.Errorf("%s: %w", tabular.Quote(text), err)
		}
		found := answer.differing(text)
		r.Paraphrases[i] = found[:min(len(found), count)]
		return nil
	})
	var short []string
	for i, found := range r.Paraphrases {
		if len(found) > 0 && len(found) < count {
			short = append(short, r.items[i].ID)
		}
	}
	r.Notes.AddItems(fmt.Sprintf("Texts that got fewer than %d different paraphrases", count), short)
	return r, err
}

func withoutCopies(items []models.Item) (distinct []models.Item, err error) {
	texts := map[string]string{}
	for _, item := range items {
		if text, seen := texts[item.ID]; !seen {
			texts[item.ID], distinct = item.Text, append(distinct, item)
		} else if text != item.Text {
			return nil, study.Errorf(study.Invalid, "two different texts have the id %s. Give each its own", tabular.Quote(item.ID))
		}
	}
	return distinct, nil
}

// differing drops blanks and repeats, which any tool would label consistently.
func (r reply) differing(original string) (kept []string) {
	seen := []string{"", words.Fold(original)}
	for _, text := range r.Paraphrases {
		if text = strings.TrimSpace(text); !slices.Contains(seen, words.Fold(text)) {
			seen, kept = append(seen, words.Fold(text)), append(kept, text)
		}
	}
	return kept
}

// Table returns item,text,group,source. A text comes before its paraphrases,
// since the distance filter measures from the first of a group.
func (r *Result) Table() tabular.Table {
	return tabular.Generate([]string{"item", "text", "group", "source"}, func(add func(...tabular.Cell)) {
		taken := lists.Set(lists.Map(r.items, func(item models.Item) string { return item.ID }))
		for i, item := range r.items {
			group, number := tabular.Text(cmp.Or(item.Group, item.ID)), 0
			add(tabular.Text(item.ID), tabular.Text(item.Wording()), group, tabular.Text("original"))
			for _, text := range r.Paraphrases[i] {
				id := item.ID
				for taken[id] {
					number++
					id = fmt.Sprintf("%s-p%d", item.ID, number)
				}
				taken[id] = true
				add(tabular.Text(id), tabular.Text(text), group, tabular.Text("model-written by "+r.model))
			}
		}
	})
}
