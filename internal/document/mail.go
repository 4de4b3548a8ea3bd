package document

import "errors"

func looksLikeMail(string) bool { return false }

func readMail(input) (*Document, error) { return nil, errors.New("mail is not read yet") }
