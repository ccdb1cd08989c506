package io.gluesmith.jira;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.gluesmith.jira.CommentBody.Block;
import io.gluesmith.jira.CommentBody.Code;
import io.gluesmith.jira.CommentBody.Link;
import io.gluesmith.jira.CommentBody.Paragraph;
import io.gluesmith.jira.CommentBody.Span;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarkupTest {

    /** A ° stands for a zero-width space. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            s3://lake/users/a.parquet => s3://lake/users/a.parquet
            *b* _i_ -s- +u+           => \\*b\\* \\_i\\_ \\-s\\- \\+u\\+
            [~accountid:1]            => \\[\\~accountid:1\\]
            !a.png!                   => \\!a.png\\!
            {color:red}x              => \\{color:red\\}x
            count(*) :D               => count\\(\\*\\) :°D
            a\\\\b \\*c*              => a\\°\\°b \\°\\*c\\*
            :p_ struct<a:date>        => :°p\\_ struct<a:date>
            &lt; R&D                  => &°lt; R&D
            https://example.com       => https°://example.com
            h1. big                   => °h1. big
            ||a||b||                  => °||a||b||
            """)
    void keepsHostileTextLiteralInBothMarkups(String text, String escaped) {
        CommentBody document = document(Paragraph.of(Span.plain(text)));

        assertThat(WikiMarkup.of(document).replace('\u200B', '°')).isEqualTo(escaped);
        JsonNode node = Adf.of(document).at("/content/0/content/0");
        assertThat(node.path("text").asText()).isEqualTo(text);
        assertThat(node.has("marks")).isFalse();
    }

    @Test
    void aNameCannotStartALine() {
        CommentBody document = document(Paragraph.of(Span.plain("a\nh1. b")));

        assertThat(WikiMarkup.of(document)).hasLineCount(1);
        assertThat(Adf.of(document).findValuesAsText("text")).containsExactly("a\\u000ah1. b");
    }

    @Test
    void aQueryCannotEndItsBlock() {
        assertThat(WikiMarkup.of(document(Code.sql("SELECT count(*)\nFROM \"{noformat}{NoFormat:x}\""))))
                .isEqualTo("{noformat}\nSELECT count(*)\nFROM \"{\u200Bnoformat}{\u200BNoFormat:x}\"\n{noformat}");
    }

    @Test
    void aNameCannotEndItsStyle() {
        assertThat(WikiMarkup.of(document(Paragraph.of(Span.code(" a}}\\"))))).isEqualTo("{{\u200B a\\}\\}\\\u200B}}");
    }

    @Test
    void givesUpBoldWhereItWouldUndoAnEscape() {
        assertThat(WikiMarkup.of(document(Paragraph.of(Span.strong("Error:"), Span.strong("[~admin]")))))
                .isEqualTo("*Error:*\\[\\~admin\\]");
    }

    @Test
    void aLinkKeepsItsBrackets() {
        assertThat(WikiMarkup.of(document(new Link(Span.plain("go"), URI.create("https://example.com/?a[0]=1")))))
                .isEqualTo("[go|https://example.com/?a%5B0%5D=1]");
    }

    @Test
    void leavesOutEmptyText() {
        CommentBody document = document(Paragraph.of(Span.code(""), Span.plain("a")));

        assertThat(Adf.of(document).findValuesAsText("text")).containsExactly("a");
        assertThat(WikiMarkup.of(document)).isEqualTo("a");
    }

    private static CommentBody document(Block block) {
        return new CommentBody(List.of(block));
    }
}
