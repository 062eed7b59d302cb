// Package layoutcheck holds the imports to the order that docs/architecture.md draws. It has only a test.
package layoutcheck
