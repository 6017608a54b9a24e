package study

import (
	"cmp"
	"fmt"

	"extrema/internal/study/lists"
)

// A Field names something that the user gives: a command's option, such as
// "encoding", or a JSON path, such as "design.tuple_size". As an argument of a
// message it reads as a flag in a command, and as its control's label on a page.
type Field string

func (f Field) String() string { return "--" + string(f) }

// At returns the path of a list's i-th element.
func (f Field) At(i int) Field { return Field(fmt.Sprintf("%s[%d]", string(f), i)) }

// Advice is a part of a message that tells how to set a field, in the words of a
// command, of a page, and of a page that has no control for it.
type Advice struct {
	Field     Field
	Command   string
	Page      Message
	NoControl string
}

func (a Advice) String() string { return a.Command }

// With reads "with --best", or "under “Best column”".
func (f Field) With() Advice {
	return Advice{Field: f, Command: "with " + f.String(), Page: Messagef("under %s", f)}
}

// Give reads "give --choices letter", or "set “Choices” to letter".
func (f Field) Give(value string) Advice {
	if value == "" {
		return Advice{Field: f, Command: "give " + f.String(), Page: Messagef("set %s", f)}
	}
	return Advice{Field: f, Command: "give " + f.String() + " " + value, Page: Messagef("set %s to %s", f, value)}
}

// Or adds what a page without the field's control says.
func (a Advice) Or(noControl string) Advice {
	a.NoControl = noControl
	return a
}

// A Message is a note or an error's text. It keeps its arguments, so that a Form
// can name the fields among them in its own way.
type Message struct {
	text, format string
	args         []any
}

// Messagef formats a message. An argument may be a Field, Advice, a Message or an *Error.
func Messagef(format string, args ...any) Message {
	return Message{fmt.Sprintf(format, args...), format, args}
}

// String returns the message as a command prints it.
func (m Message) String() string { return m.text }

// firstField returns the first field that the message names, or "".
func (m Message) firstField() (first Field) {
	for _, arg := range m.args {
		switch arg := arg.(type) {
		case Field:
			first = cmp.Or(first, arg)
		case Advice:
			first = cmp.Or(first, arg.Field)
		case Message:
			first = cmp.Or(first, arg.firstField())
		case *Error:
			first = cmp.Or(first, arg.Field)
		}
	}
	return first
}

// A Form is a page's controls for some fields.
type Form struct {
	// Prefix and a field make its control's name.
	Prefix string
	Labels map[Field]string
}

// Text returns the message as the form's page shows it.
func (f Form) Text(m Message) string {
	return fmt.Sprintf(m.format, lists.Map(m.args, f.word)...)
}

func (f Form) word(arg any) any {
	switch arg := arg.(type) {
	case Field:
		if label := f.Labels[arg]; label != "" {
			return "“" + label + "”"
		}
	case Advice:
		if f.Labels[arg.Field] != "" {
			return f.Text(arg.Page)
		}
		return cmp.Or(arg.NoControl, arg.Command)
	case Message:
		return f.Text(arg)
	case error:
		return f.Refusal(arg)
	}
	return arg
}

// Refusal returns an *Error as the form's page shows it, with the name of the control
// as its Field. It returns any other error, and nil, as they are.
func (f Form) Refusal(err error) error {
	known, ok := err.(*Error) //nolint:errorlint // A wrapper's own words would be lost.
	if !ok {
		return err
	}
	shown := *known
	shown.Message, shown.Field = Messagef("%s", f.Text(known.Message)), ""
	if f.Labels[known.Field] != "" {
		shown.Field = Field(f.Prefix) + known.Field
	}
	return &shown
}
