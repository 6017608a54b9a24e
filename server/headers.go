package server

import "github.com/labstack/echo/v4"

const (
	policyHeader = "Content-Security-Policy"
	policyBase   = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
	usualPolicy = policyBase + "img-src 'self' data:; media-src 'self'"
	// An item may be media at any web address, which only the browser loads.
	itemPolicy = policyBase + "img-src 'self' data: https: http:; media-src 'self' https: http:"
	// The calculator's worker alone may run WebAssembly. It holds the user's data, and may connect nowhere.
	workerPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'"
	// An uploaded file that is opened on its own can do nothing.
	mediaPolicy = "default-src 'none'; img-src 'self'; media-src 'self'; sandbox allow-same-origin"
)

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set(policyHeader, usualPolicy)
		header.Set(echo.HeaderXContentTypeOptions, "nosniff")
		// Links hold secrets, so no other site may learn them.
		header.Set(echo.HeaderReferrerPolicy, "same-origin")
		header.Set(echo.HeaderCacheControl, "no-store")
		return next(c)
	}
}

// allowItemMedia lets the page load its items' media from wherever they are.
func (r *request) allowItemMedia() { r.setHeader(policyHeader, itemPolicy) }

// withItemMedia is allowItemMedia for a slow page, whose headers cannot wait for its handler.
func withItemMedia(handle handler) handler {
	return func(r *request) error {
		r.allowItemMedia()
		return handle(r)
	}
}
