package study

import (
	"slices"
	"strings"
	"time"

	"extrema/internal/study/lists"
)

// MaxReplyBytes bounds what an annotator types into one field.
const MaxReplyBytes = 8000

// A Question is asked once of each annotator. Without options it takes free text.
type Question struct {
	Text     string   `json:"text"`
	Options  []string `json:"options,omitempty"`
	Required bool     `json:"required,omitzero"`
}

// A Reply answers a Question, and keeps its text in case it is reworded later.
type Reply struct {
	Question string `json:"question"`
	Answer   string `json:"answer"`
}

// Reply returns the reply that an answer makes, and whether the question accepts it.
func (q *Question) Reply(answer string) (Reply, bool) {
	reply := Reply{Question: q.Text, Answer: strings.TrimSpace(answer)}
	switch {
	case reply.Answer == "":
		return reply, !q.Required
	case len(q.Options) > 0:
		return reply, slices.Contains(q.Options, reply.Answer)
	}
	return reply, len(reply.Answer) <= MaxReplyBytes
}

// A Problem is an annotator's report on an item.
type Problem struct {
	Item      int32
	ItemID    string
	Standing  Standing
	Annotator string
	Message   string
	At        time.Time
}

// OpenProblems counts the reports on items that annotators still get.
func OpenProblems(problems []Problem) int {
	return lists.Count(problems, func(p Problem) bool { return p.Standing != WithdrawnItem })
}
