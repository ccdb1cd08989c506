package io.gluesmith.jira;

import io.gluesmith.core.model.text.Words;
import java.net.URI;
import java.util.List;

/** A comment before it has a markup. All its text is literal, and free of control characters. */
record CommentBody(List<Block> blocks) {

    sealed interface Block {}

    /** The line that opens a comment, coloured by its mood. */
    record Banner(Mood mood, Span text) implements Block {}

    record Heading(List<Span> spans) implements Block {}

    record Paragraph(List<Span> spans) implements Block {
        static Paragraph of(Span... spans) {
            return new Paragraph(List.of(spans));
        }
    }

    record Bullets(List<Paragraph> items) implements Block {}

    record Code(String language, String text) implements Block {
        static Code sql(String query) {
            return new Code("sql", query);
        }

        Code {
            text = String.join("\n", text.lines().map(Words::printable).toList());
        }
    }

    record Link(Span text, URI target) implements Block {}

    enum Mood {
        SUCCESS,
        WARNING,
        ERROR
    }

    enum Style {
        PLAIN,
        STRONG,
        CODE
    }

    record Span(Style style, String text) {
        Span {
            text = Words.printable(text);
        }

        static Span plain(String text) {
            return new Span(Style.PLAIN, text);
        }

        static Span strong(String text) {
            return new Span(Style.STRONG, text);
        }

        static Span code(String text) {
            return new Span(Style.CODE, text);
        }
    }
}
