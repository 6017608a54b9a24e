package study

import (
	"errors"
	"fmt"
	"runtime/debug"
)

// A Code says what kind of failure an Error is.
type Code int

// The kinds of failure. Internal stands for any error that is not an *Error.
const (
	Internal Code = iota
	Invalid
	TooLarge
	Unauthorized
	Forbidden
	NotFound
	Conflict
	Throttled
)

// An Error is a failure whose message is safe and useful to show to the user.
type Error struct {
	Code    Code
	Message Message
	// Field is the input that the error is about, and File and Line the place in a file, where known.
	Field Field
	File  string
	Line  int
}

func (e *Error) Error() string {
	switch {
	case e.Line > 0:
		return fmt.Sprintf("%s, line %d: %s", e.File, e.Line, e.Message)
	case e.File != "":
		return e.File + ": " + e.Message.String()
	}
	return e.Message.String()
}

// Errorf returns an *Error that is about the first field which its message names.
func Errorf(code Code, format string, args ...any) error {
	message := Messagef(format, args...)
	return &Error{Code: code, Message: message, Field: message.firstField()}
}

// Invalidf returns an *Error about a field's value.
func Invalidf(field Field, format string, args ...any) error {
	return &Error{Code: Invalid, Message: Messagef(format, args...), Field: field}
}

// Conflictf returns an *Error about a field's value that the study's state does not allow.
func Conflictf(field Field, format string, args ...any) error {
	return &Error{Code: Conflict, Message: Messagef(format, args...), Field: field}
}

// TooLargef returns an *Error about a field's value that is past a limit.
func TooLargef(field Field, format string, args ...any) error {
	return &Error{Code: TooLarge, Message: Messagef(format, args...), Field: field}
}

// ErrorAt returns an *Error about a line of a file, or with line 0 about the whole file.
func ErrorAt(file string, line int, format string, args ...any) error {
	message := Messagef(format, args...)
	return &Error{Code: Invalid, Message: message, Field: message.firstField(), File: file, Line: line}
}

// Within puts an *Error's field under a parent in the JSON path. It returns any other error, and nil, as they are.
func Within(parent Field, err error) error {
	known, ok := err.(*Error) //nolint:errorlint // A wrapper's own words would be lost.
	if !ok {
		return err
	}
	nested := *known
	if nested.Field = parent; known.Field != "" {
		nested.Field += "." + known.Field
	}
	return &nested
}

// CodeOf returns the code of the *Error in err's chain, or Internal.
func CodeOf(err error) Code {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Code
	}
	return Internal
}

// FieldOf returns the field of the *Error in err's chain, or "".
func FieldOf(err error) Field {
	if known, ok := errors.AsType[*Error](err); ok {
		return known.Field
	}
	return ""
}

// CatchPanic turns a panic into an error. Background work has no handler above it, so
// a panic would end the server.
func CatchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
