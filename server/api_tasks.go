package server

import (
	"errors"
	"math"
	"net/http"
	"strconv"

	"extrema/internal/study"
	"extrema/internal/study/lists"
)

type turnJSON struct {
	Task *taskJSON `json:"task"`
	// Tasks is there if a model asks for several. It starts with Task.
	Tasks []*taskJSON `json:"tasks,omitempty"`
	State string      `json:"state,omitempty"`
	// Anchor is a survey's last question, until it is answered.
	Anchor *anchorJSON `json:"anchor,omitempty"`
}

type anchorJSON struct {
	Question string         `json:"question"`
	Items    []itemViewJSON `json:"items"`
}

type taskJSON struct {
	ID    string         `json:"id"`
	Items []itemViewJSON `json:"items"`
	// The rest is what a program needs to put the task to a model.
	Kind          study.Kind          `json:"kind"`
	Dimensions    []study.Dimension   `json:"dimensions"`
	Ties          bool                `json:"ties"`
	Instructions  string              `json:"instructions,omitempty"`
	Language      string              `json:"language"`
	AnnotatorKind study.AnnotatorKind `json:"annotator_kind"`
}

type itemViewJSON struct {
	Text      string          `json:"text"`
	Context   string          `json:"context,omitempty"`
	Media     string          `json:"media,omitempty"`
	MediaKind study.MediaKind `json:"media_kind,omitempty"`
}

type judgmentJSON struct {
	Best   int      `json:"best"`
	Worst  int      `json:"worst"`
	Rating *float64 `json:"rating"`
	Tie    bool     `json:"tie"`
}

func (s *Server) apiTask(r *request) error {
	if r.QueryParam("count") != "" {
		return s.apiModelTasks(r)
	}
	turn, err := s.store.Next(r.ctx, r.session)
	if turn.Preparation == study.ConsentStep {
		return study.Errorf(study.Forbidden, "This study asks for consent. Give it through your personal link first.")
	}
	return s.sendTurn(r, turn, err)
}

func (s *Server) apiModelTasks(r *request) error {
	count, _ := strconv.Atoi(r.QueryParam("count")) // The store refuses 0.
	after, err := r.session.Annotator.TaskNumber(r.QueryParam("after"))
	if err != nil && r.QueryParam("after") != "" {
		return study.Invalidf("after", "Give the id of one of this model’s tasks, or leave it out.")
	}
	tasks, turn, err := s.store.ModelTasks(r.ctx, r.session, count, after)
	if len(tasks) == 0 || err != nil {
		return s.sendTurn(r, turn, err)
	}
	all := lists.Map(tasks, r.taskJSON)
	return r.JSON(http.StatusOK, turnJSON{Task: all[0], Tasks: all})
}

func (s *Server) apiAnswer(r *request) error {
	number, err := r.taskNumber()
	if err != nil {
		return err
	}
	var body struct {
		judgmentJSON
		// Judgments has one for each dimension, where there are several.
		Judgments []judgmentJSON `json:"judgments"`
	}
	if err := readJSON(r, &body); err != nil {
		return err
	}
	single := body.Judgments == nil
	if single {
		body.Judgments = []judgmentJSON{body.judgmentJSON}
	} else if body.judgmentJSON != (judgmentJSON{}) {
		return study.Invalidf("judgments", `Give one judgment or a list of "judgments", not both.`)
	}
	answer := make(study.Answer, len(body.Judgments))
	for i, j := range body.Judgments {
		answer[i] = study.Judgment{Best: position(j.Best), Worst: position(j.Worst), Rating: math.NaN()}
		if j.Tie && j != (judgmentJSON{Tie: true}) {
			return study.Invalidf("tie", `Give "tie" or picks, not both.`)
		} else if j.Tie {
			answer[i] = study.Tie()
		} else if j.Rating != nil {
			answer[i].Rating = *j.Rating
		}
	}
	turn, err := s.store.Answer(r.ctx, r.session, number, answer)
	if errors.Is(err, study.ErrAnsweredOtherwise) {
		err = nil // A program that retries may well decide afresh. The API documents that its first answer stands.
	}
	if single {
		err = movedField(err, "judgments[0].", "")
	}
	return s.sendTurn(r, turn, err)
}

func (s *Server) apiAnchor(r *request, body struct {
	Matters []int `json:"matters"`
}) error {
	if body.Matters == nil {
		return study.Invalidf("matters", "List the positions of the items that matter, or give [] if none does.")
	}
	if err := s.store.SaveAnchor(r.ctx, r.session, body.Matters); err != nil {
		return err
	}
	turn, err := s.store.Leave(r.ctx, r.session)
	return s.sendTurn(r, turn, err)
}

// sendTurn says "wait" also where consent has come to be asked since the task was given. The
// answer was stored, so the refusal is left to the next request for a task.
func (s *Server) sendTurn(r *request, turn study.Turn, err error) error {
	switch {
	case err != nil:
		return err
	case turn.Outcome != "":
		return r.JSON(http.StatusOK, turnJSON{State: "done"})
	case turn.Preparation == study.AnchorStep:
		items, err := s.store.AnchorItems(r.ctx, r.session)
		if err != nil {
			return err
		}
		return r.JSON(http.StatusOK, turnJSON{State: "done", Anchor: &anchorJSON{r.session.Study.Settings.Say(study.AnchorQuestion), r.itemsJSON(items)}})
	case turn.Task == nil:
		return r.JSON(http.StatusOK, turnJSON{State: "wait"})
	}
	return r.JSON(http.StatusOK, turnJSON{Task: r.taskJSON(turn.Task)})
}

func (r *request) taskJSON(t *study.Task) *taskJSON {
	st := r.session.Study
	return &taskJSON{
		ID: t.ID(), Items: r.itemsJSON(t.Items), Kind: st.Kind, Dimensions: st.Dimensions, Ties: st.Design.Ties,
		Instructions: st.Settings.Instructions, Language: st.Settings.Language, AnnotatorKind: r.session.Annotator.Kind,
	}
}

func (r *request) itemsJSON(views []study.ItemView) []itemViewJSON {
	items := make([]itemViewJSON, len(views))
	for i, view := range views {
		items[i] = itemViewJSON{Text: view.Text, Context: view.Context, Media: view.URL, MediaKind: view.Kind}
		if view.File != "" {
			items[i].Media = r.url("/api/v1/media/" + view.File)
		}
	}
	return items
}
