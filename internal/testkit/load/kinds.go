package load

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"extrema/internal/design/simulate"
	"extrema/internal/study"
)

// A kind is how one variant of study is set up and answered.
type kind struct {
	// dimensions is nil for the default one.
	dimensions []study.Dimension
	// item returns the nth item as the API takes it. Its text starts with its id.
	item func(n int, item study.Item) map[string]string
	// On a page, each item's text comes after an itemMark.
	itemMark string
	answer   func(w *simulate.World, rng *rand.Rand, annotator int, shown []int32) answer
	// answerColumns are those of the judgments table that hold an answer's cells.
	answerColumns []string
}

// An answer is the same judgment as the API takes it, as a form does, and as the judgments table shows it.
type answer struct {
	json, form string
	cells      []string
}

var bestWorst = kind{item: plainItem, itemMark: `<div class="item-view"`, answer: pick, answerColumns: []string{"BestItem", "WorstItem"}}

func kindOf(st *study.Study) kind {
	k := bestWorst
	switch st.Variant() {
	case study.RatingScales:
		k.dimensions = []study.Dimension{{Name: "valence", Question: "How pleasant is it?", Scale: study.Scale{Min: 1, Max: 9}}}
		k.answer, k.answerColumns = rate, []string{"Rating"}
	case study.SystemComparison:
		k.item, k.itemMark = output, `<section class="card output"`
	}
	return k
}

func plainItem(_ int, item study.Item) map[string]string {
	return map[string]string{"id": item.ID, "text": item.Text}
}

// outputText makes an output about as long as a short answer of a language model: 60 words, with Markdown.
const outputText = ` is the **short answer**, and there are two reasons for it, of which the first matters more in practice.

- Water boils at a lower temperature where the air is thin, so food takes longer to cook.
- A lid keeps the steam in, which saves both time and fuel.

In short, allow a few minutes more, and taste it first.`

func output(n int, item study.Item) map[string]string {
	const systems = 5
	return map[string]string{
		"id": item.ID, "text": item.Text + outputText,
		"system": fmt.Sprint("system-", n%systems), "prompt": fmt.Sprintf("Question %d: how long should rice cook in the mountains?", n/systems),
	}
}

func pick(w *simulate.World, rng *rand.Rand, annotator int, shown []int32) answer {
	best, worst := w.Answer(rng, annotator, shown)
	return answer{
		json: fmt.Sprintf(`{"best":%d,"worst":%d}`, best+1, worst+1), form: fmt.Sprintf("best-0=%d&worst-0=%d", best+1, worst+1),
		cells: []string{w.Items[shown[best]].ID, w.Items[shown[worst]].ID},
	}
}

func rate(w *simulate.World, rng *rand.Rand, annotator int, shown []int32) answer {
	point := strconv.Itoa(min(max(int(math.Round(5+1.5*w.See(rng, annotator, shown[0]))), 1), 9))
	return answer{json: `{"rating":` + point + `}`, form: "rating-0=" + point, cells: []string{point}}
}
