package document

import (
	"strings"
	"testing"
)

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

func TestPastedLetterIsNotTheSenders(t *testing.T) {
	letter := strings.Repeat("The boats will sail from it every hour. ", 6) + bosWords
	for lead, speaker := range map[string]string{
		"Ana\n\n----------":             "Quoted",
		"AB\n\n==========":              "Quoted",
		"Ana.\n\nHi Ana,":               "Quoted",
		"This came today:\n\nDear Ana,": "Quoted",
		"Bo said:":                      "Quoted",
		"You originally said:":          "Quoted",
		"From today's Herald:":          "Quoted",
		"From my notes:":                "Ana Berg",
		"As I said:":                    "Ana Berg",
		"Here is a draft:\n\nDear Bo,":  "Ana Berg",
		"----------":                    "Ana Berg",
		"Ana\n----------":               "Ana Berg",
		"Ana\n\n----------\n[1] Notes":  "Ana Berg",
	} {
		turns := turnsOf(FromText("", mailOf(anasWords+"\n\n"+lead+"\n\n"+letter)))
		if turns[1] != "Ana Berg|"+anasWords || turns[len(turns)-1] != speaker+"|"+letter {
			t.Errorf("below %q the turns are %q", lead, turns)
		}
	}
	wantTurns(t, FromText("", mailOf("Well. Bo said:\n"+bosWords+"\n\n"+anasWords)), "#Ana Berg|Pier", "Ana Berg|Well. Bo said:", "Quoted|"+bosWords, "Ana Berg|"+anasWords)
	wantTurns(t, FromText("", mailOf("I know what Bo said:\n> "+bosWords+"\n"+anasWords)), "#Ana Berg|Pier", "Ana Berg|I know what Bo said:", "Ana Berg|"+anasWords)
}

func TestDigestIsReadUnderItsAuthors(t *testing.T) {
	message := func(number, from, words string) string {
		return "\n\n------------------------------\n\nMessage: " + number + "\nDate: Mon, 3 Mar 2025 09:00:00 +0100\nFrom: " + from +
			"\nTo: dock@example.org\nSubject: Pier\nMessage-ID: <" + number + "@example.org>\nContent-Type: text/plain\n\n" + words
	}
	body := "Write to the list at dock@example.org." + message("1", "Bo Lund <bo@example.org>", bosWords) + message("2", "Cy <cy@example.org>", anasWords)
	wantTurns(t, FromText("", "From: dock-request@example.org\nSubject: Dock Digest, Vol 3\n\n"+body),
		"#dock-request@example.org|Dock Digest, Vol 3", "Bo Lund|"+bosWords, "Cy|"+anasWords)
	wantTurns(t, FromText("", "From: Ana <ana@example.org>\nSubject: Re: Dock Digest, Vol 3\n\n"+body),
		"#Ana|Dock Digest, Vol 3", "Ana|Write to the list at dock@example.org.")
}
