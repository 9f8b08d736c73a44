"""The sentences that both front ends use, in Markdown."""
