package load

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"extrema/internal/study"
)

// A Judgment is an answer that the server acknowledged.
type Judgment struct {
	Annotator string
	Shown     []int32
	// Answer holds the cells that the judgments table should have for it.
	Answer []string
	// At is when the acknowledgement came, counted from the start of the run.
	At, Latency time.Duration
}

// A Result is what happened in a run.
type Result struct {
	// Acknowledged is in order of time.
	Acknowledged []Judgment
	Elapsed      time.Duration
	// Retries counts the requests that failed, and Waits the times there was no task yet.
	Retries, Waits int
	// Events counts the updates that all dashboards got, and Curves those with a new reliability.
	Events, Curves int
}

// Rate returns the judgments a second over one of several equal parts of them.
func (r *Result) Rate(part, parts int) float64 {
	first, last := len(r.Acknowledged)*part/parts, len(r.Acknowledged)*(part+1)/parts-1
	if last <= first {
		return 0
	}
	return float64(last-first) / (r.Acknowledged[last].At - r.Acknowledged[first].At).Seconds()
}

// Latency returns a quantile of the time from sending an answer to having the next task.
func (r *Result) Latency(quantile float64) time.Duration {
	if len(r.Acknowledged) == 0 {
		return 0
	}
	latencies := make([]time.Duration, len(r.Acknowledged))
	for i, judgment := range r.Acknowledged {
		latencies[i] = judgment.Latency
	}
	slices.Sort(latencies)
	return latencies[int(quantile*float64(len(latencies)-1))]
}

// Verify checks, from the study's export, that the server holds exactly the judgments
// that it acknowledged, each once. It returns how many are counted on each tuple.
func (s *Study) Verify(ctx context.Context, acknowledged []Judgment) (counted map[string]int, err error) {
	if len(acknowledged) == 0 {
		return nil, fmt.Errorf("no judgment was acknowledged")
	}
	balance := map[string]int{}
	for _, j := range acknowledged {
		cells := append([]string{j.Annotator}, j.Answer...)
		for _, item := range j.Shown {
			cells = append(cells, s.world.Items[item].ID)
		}
		balance[strings.Join(cells, " ")]--
	}
	counted = map[string]int{}
	err = s.Table(ctx, "judgments", func(cell func(string) string) {
		shown := make([]string, len(acknowledged[0].Shown))
		for i := range shown {
			shown[i] = cmp.Or(cell(fmt.Sprint("Item", i+1)), cell("Item"))
		}
		cells := []string{cell("Annotator")}
		for _, column := range s.kind.answerColumns {
			cells = append(cells, cell(column))
		}
		balance[strings.Join(append(cells, shown...), " ")]++
		if cell("Status") == study.Counted.String() {
			counted[strings.Join(slices.Sorted(slices.Values(shown)), " ")]++
		}
	})
	for judgment, surplus := range balance {
		if surplus != 0 && err == nil {
			err = fmt.Errorf("the judgment %q is stored %+d times against its acknowledgements", judgment, surplus)
		}
	}
	return counted, err
}
