package server

import (
	"context"

	"github.com/a-h/templ"

	"extrema/internal/models"
	"extrema/internal/models/workflow"
	"extrema/views/modelling"
	"extrema/views/ui"
)

// A modelsTool is one page of the Models tab: a form, and the job that it starts.
type modelsTool struct {
	page func(ui.Frame, modelling.Models) templ.Component
	run  func(context.Context, *workflow.Job) (templ.Component, error)
}

var (
	evaluateTool    = modelsTool{modelling.EvaluatePage, shown((*workflow.Job).Evaluate, modelling.Evaluation)}
	consistencyTool = modelsTool{modelling.ConsistencyPage, shown((*workflow.Job).Consistency, modelling.Consistency)}
	predictTool     = modelsTool{modelling.PredictPage, shown((*workflow.Job).Predict, modelling.Prediction)}
)

// shown joins a tool to the view of its result.
func shown[R any](run func(*workflow.Job, context.Context) (R, error), view func(workflow.Outcome, R) templ.Component) func(context.Context, *workflow.Job) (templ.Component, error) {
	return func(ctx context.Context, j *workflow.Job) (templ.Component, error) {
		result, err := run(j, ctx)
		if err != nil {
			return nil, err
		}
		return view(j.Outcome, result), nil
	}
}

func (s *Server) modelsPage(tool modelsTool) handler {
	return func(r *request) error {
		page, err := s.modelsForm(r)
		if err != nil {
			return err
		}
		return r.show(tool.page(r.frame(), page))
	}
}

// modelsForm offers as lexicons the other studies that the account is on.
func (s *Server) modelsForm(r *request) (modelling.Models, error) {
	page := modelling.Models{Fields: r.submitted()}
	summaries, err := s.store.Studies(r.ctx, r.account.ID)
	if err != nil {
		return page, err
	}
	for _, summary := range summaries {
		if summary.ID == r.study.ID {
			page.Unjudged = !summary.Judged
		} else if summary.Judged {
			other, err := s.store.Study(r.ctx, summary.ID)
			if err != nil {
				return page, err
			}
			page.Lexicons = append(page.Lexicons, other)
		}
	}
	return page, nil
}

// runModels streams the job to our script, or else answers with the whole page.
func (s *Server) runModels(tool modelsTool) handler {
	return func(r *request) error {
		if r.scripted() {
			return s.streamJob(&job{request: r, tool: tool})
		}
		page, err := s.modelsForm(r)
		if err != nil {
			return err
		}
		if page.Result, err = s.runJob(&job{request: r, tool: tool}); err != nil {
			return r.showRefused(err, func(f ui.Frame) templ.Component { return tool.page(f, page) })
		}
		return r.show(tool.page(r.frame(), page))
	}
}

// downloadTemplate sends the study's items as a file to fill with predictions.
func (s *Server) downloadTemplate(r *request) error {
	ledger, err := s.live.Items(r.ctx, r.study.ID)
	if err != nil {
		return err
	}
	return r.sendFile(models.FromStudy(r.study.Name, ledger.ActiveItems(), nil).Template(), "predictions")
}
