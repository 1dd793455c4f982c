package cli

type openingsCmd struct{}
