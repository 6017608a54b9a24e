package ui

import (
	"context"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer"
	markup "github.com/yuin/goldmark/v2/renderer/html"
)

var (
	// emphasis starts with a fixed character, since a search is otherwise as slow as parsing the Markdown.
	emphasis        = regexp.MustCompile(`<(em|strong)>`)
	untrustedParser = parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser()))
	// untrustedRenderer loads nothing and links nowhere. It drops nothing either, since a text is judged by all that it says.
	untrustedRenderer = markup.New(markup.WithHardWraps(),
		markup.WithExtensions(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), extension.NewStrikethroughHTMLRenderer()),
		markup.WithNodeRendererDecorators(map[ast.NodeKind]markup.NodeRendererDecorator{
			// Headings would join the page's own outline.
			ast.KindHeading: writtenAs(func(*ast.Heading, []byte) (before, after string) { return `<p class="heading">`, "</p>" }),
			ast.KindHTMLBlock: writtenAs(func(n *ast.HTMLBlock, source []byte) (before, after string) {
				return "<pre>" + templ.EscapeString(n.Value.Str(source)), "</pre>"
			}),
			ast.KindRawHTML: writtenAs(func(n *ast.RawHTML, source []byte) (before, after string) {
				return templ.EscapeString(n.Value.Value(source)), ""
			}),
			ast.KindAutoLink: writtenAs(func(n *ast.AutoLink, source []byte) (before, after string) {
				return templ.EscapeString(n.Label.Value(source)), ""
			}),
			ast.KindLink: writtenAs(func(n *ast.Link, source []byte) (before, after string) {
				return "<u>", "</u> (" + templ.EscapeString(n.Destination.Value(source)) + ")"
			}),
			ast.KindImage: writtenAs(func(n *ast.Image, source []byte) (before, after string) {
				return "![", "](" + templ.EscapeString(n.Destination.Value(source)) + ")"
			}),
		}))
)

// writtenAs replaces a node's renderer with the markup before and after its children.
func writtenAs[N ast.Node](around func(node N, source []byte) (before, after string)) markup.NodeRendererDecorator {
	return func(markup.NodeRenderer) markup.NodeRenderer {
		return markup.NodeRendererFunc(func(w io.Writer, source []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
			text, after := around(node.(N), source)
			if !entering {
				text = after
			}
			_, err := io.WriteString(w, text)
			return ast.WalkContinue, err
		})
	}
}

// UntrustedMarkdown renders a system's output or its prompt. HTML, images and links show as text, and so does all of a text that would lose words.
func UntrustedMarkdown(text string) templ.Component {
	return templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		var rendered strings.Builder
		source := []byte(text)
		if err := untrustedRenderer.Render(&rendered, source, untrustedParser.Parse(source)); err != nil {
			return err
		}
		html := rendered.String()
		if dropsWords(text, html) || swallowsTimes(html) {
			html = `<p class="verbatim">` + templ.EscapeString(text) + "</p>"
		}
		_, err := io.WriteString(w, html)
		return err
	})
}

// dropsWords reports whether Markdown took words for a link's title or definition, or for surplus cells of a table.
func dropsWords(text, html string) bool {
	if !strings.ContainsAny(text, "[|`~&") { // Each way to lose a word takes one of these.
		return false
	}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) }
	missing := strings.FieldsFunc(text, isBreak)
	for shown := range strings.FieldsFuncSeq(html, isBreak) {
		if len(missing) > 0 && shown == missing[0] {
			missing = missing[1:]
		}
	}
	return len(missing) > 0
}

// swallowsTimes reports whether Markdown took the signs of 2*3*4 for emphasis, so that it would read as 234.
func swallowsTimes(html string) bool {
	isDigit := func(i int) bool { return i >= 0 && i < len(html) && '0' <= html[i] && html[i] <= '9' }
	return slices.ContainsFunc(emphasis.FindAllStringIndex(html, -1), func(tag []int) bool { return isDigit(tag[0]-1) && isDigit(tag[1]) })
}
