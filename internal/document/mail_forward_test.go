package document

import "testing"

// All mail here is model-written.

const (
	bosWords  = "The pier opens on the fifth of May."
	anasWords = "We will not pay for the pier."
)

// forwardHeaders are what mail programs write above Bo's message.
var forwardHeaders = map[string]string{
	"Apple Mail":        "Begin forwarded message:\n\nFrom: Bo Lund <bo@example.org>\nSubject: Pier\nDate: 3 March 2025 at 09:00:00 CET\nTo: Ana Berg <ana@example.org>\n",
	"Thunderbird":       "-------- Forwarded Message --------\nSubject: \tPier\nDate: \tMon, 3 Mar 2025 09:00:00 +0100\nFrom: \tBo Lund <bo@example.org>\nTo: \tana@example.org\n",
	"Outlook":           "From: Bo Lund\nSent: Monday, March 3, 2025 9:00 AM\nTo: Ana Berg\nBcc: Cy\nSubject: Pier\nAttachments: plan.pdf\n",
	"Outlook in bold":   "*From:* Bo Lund <bo@example.org>\n*Sent:* Monday, March 3, 2025 9:00 AM\n*To:* Ana Berg\n*Subject:* Pier\n",
	"mutt":              "----- Forwarded message from Bo Lund <bo@example.org> -----\n\nDate: Mon, 3 Mar 2025 09:00:00 +0100\nFrom: Bo Lund <bo@example.org>\nSubject: Pier\n",
	"a phone":           "______Original message ______\nSubject: Pier\nSender: Bo Lund <bo@example.org>\n",
	"Notes":             "Bo Lund <bo@example.org> on 03/03/2025 09:00:00 AM\n\nPlease respond to bo@example.org\n\ncc:\n\nSubject:  Pier\n",
	"Notes with a From": "  From: Bo Lund on 03/03/2025 09:00 AM\nTo: Ana Berg\ncc:\nSubject: Pier\n",
	"Notes in columns":  "    Bo Lund\n    <bo@example.     To:     Ana Berg\n    org>             cc:\n                     Subject:     Pier\n\n    03/03/2025 09:00\n",
}

func TestForwardedMessageKeepsItsAuthor(t *testing.T) {
	for name, header := range forwardHeaders {
		wantTurns(t, FromText(name, mailOf(header+"\n"+bosWords+"\n")), "#Ana Berg|Pier", "Bo Lund|"+bosWords)
		wantTurns(t, FromText(name, mailOf(anasWords+"\n\nAna Berg\n\n"+header+"\n"+bosWords+"\n")), "#Ana Berg|Pier", "Ana Berg|"+anasWords)
	}
}

func TestDraftIsNoForwardedMessage(t *testing.T) {
	wantTurns(t, FromText("", mailOf("Draft\nTo: the board\nSubject: Pier\n\n"+anasWords+"\n")),
		"#Ana Berg|Pier", "Ana Berg|Draft\nTo: the board\nSubject: Pier", "Ana Berg|"+anasWords)
}

func TestOddFieldDoesNotEndTheHeader(t *testing.T) {
	wantTurns(t, FromText("", "From: Ana Berg <ana@example.org>\nX-Ship's-Cat: asleep\nSubject: Pier\n\n"+anasWords), "#Ana Berg|Pier", "Ana Berg|"+anasWords)
}

func TestLineThatNamesAQuotationIsNoProse(t *testing.T) {
	for _, line := range []string{"[Bo]", "Bo said:", "Bo Lund grumbled:", "Quoting Bo (bo@example.org):", "On 3 March, Bo Lund stated:", "So Bo <bo@example.org> goes:"} {
		wantTurns(t, FromText(line, mailOf(line+"\n> "+bosWords+"\n\n"+anasWords)), "#Ana Berg|Pier", "Ana Berg|"+anasWords)
	}
	for _, line := range []string{"Approved:", "This part is wrong:", "I sent bo@example.org this:"} {
		wantTurns(t, FromText(line, mailOf(line+"\n> "+bosWords)), "#Ana Berg|Pier", "Ana Berg|"+line)
	}
}

func TestHeaderOfOneLine(t *testing.T) {
	for _, line := range []string{">>> Bo Lund <bo@example.org> 03/03/25 09:00AM >>>", "From: Bo Lund [mailto:bo@example.org]"} {
		wantTurns(t, FromText(line, mailOf(anasWords+"\n\n"+line+"\n\n"+bosWords)), "#Ana Berg|Pier", "Ana Berg|"+anasWords)
		wantTurns(t, FromText(line, mailOf(line+"\n\n"+bosWords)), "#Ana Berg|Pier", "Bo Lund|"+bosWords)
	}
}

func TestIndentedMarks(t *testing.T) {
	for _, mark := range []string{"    >> ", "    > ", "  +> "} {
		wantTurns(t, FromText(mark, mailOf(mark+bosWords+"\n\n"+anasWords)), "#Ana Berg|Pier", "Ana Berg|"+anasWords)
	}
}

func TestTailBetweenTwoMarks(t *testing.T) {
	const quoted = "> The pier will be shut for all of the summer (its planks are too old);\n"
	wantTurns(t, FromText("", mailOf(anasWords+"\n\n"+quoted+"so we hear\n>\n"+quoted+"Not so.\n>\n")), "#Ana Berg|Pier", "Ana Berg|"+anasWords, "Ana Berg|Not so.")
}
