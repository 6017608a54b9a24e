package server

import (
	"cmp"
	"slices"

	"github.com/a-h/templ"

	"extrema/internal/importer"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/views"
	"extrema/views/setup"
	"extrema/views/ui"
)

func (s *Server) addModel(r *request) error {
	name := r.form().text("model")
	token, err := s.store.AddAnnotator(r.ctx, r.study.ID, name, study.Model)
	if err != nil {
		return err
	}
	return r.show(views.ModelToken(r.frame(), name, token, r.url("")))
}

func (s *Server) setKind(kind study.AnnotatorKind) handler {
	return func(r *request) error {
		return r.backToAnnotators(s.store.SetKind(r.ctx, r.study.ID, r.annotatorID(), kind))
	}
}

func modelImportPage(r *request) error { return r.show(setup.ModelImport(r.frame(), setup.Upload{})) }

// readModelFile takes the collection out of the upload, whose reading would describe it as a new study.
func (r *request) readModelFile() (setup.Upload, study.ModelFile, error) {
	u, err := r.upload((*importer.Upload).ReadCollection)
	file := study.ModelFile{Collection: u.Collection, Name: u.Fields.Get("name"), Dimension: u.Fields.Get("dimension")}
	u.Collection = nil
	if err == nil && file.Study.Kind != r.study.Kind {
		err = study.Invalidf("files", "These files hold another kind of answer than the study collects.")
	}
	return u, file, err
}

func showModelReading(r *request) error {
	u, _, err := r.readModelFile()
	return r.showReading(u, err)
}

func (s *Server) importModels(r *request) error {
	u, file, err := r.readModelFile()
	if err = cmp.Or(err, u.CheckSeen()); err == nil {
		err = s.store.ImportModels(r.ctx, r.study.ID, file)
	}
	if err != nil {
		return r.showRefused(err, func(frame ui.Frame) templ.Component { return setup.ModelImport(frame, u) })
	}
	return r.goTo(ui.StudyPath(r.study.ID, "/scores?view="+results.ModelViewName))
}

func (s *Server) showModelComparison(r *request, snapshot *results.Snapshot, view views.Results) error {
	comparison := snapshot.CompareModels(view.Choice)
	if len(comparison.Models) == 0 {
		return r.show(views.NoModelAnswers(view))
	}
	model := &comparison.Models[max(0, slices.IndexFunc(comparison.Models, func(m results.ComparedModel) bool { return m.Name == r.QueryParam("model") }))]
	shown := lists.Filter(model.Gaps, func(gap results.Gap) bool { return view.Table.Shows(int(gap.Item)) })
	gaps, paging := listing[results.Gap]{size: 10}.page(r, shown)
	items := lists.Map(gaps, func(gap results.Gap) int32 { return gap.Item })
	if err := s.addMedia(r, &view, items); err != nil {
		return err
	}
	return r.show(views.ModelComparison(view, comparison, model, gaps, paging))
}
