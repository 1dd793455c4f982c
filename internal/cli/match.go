package cli

type matchCmd struct{}
