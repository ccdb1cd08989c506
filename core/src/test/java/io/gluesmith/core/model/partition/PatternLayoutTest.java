package io.gluesmith.core.model.partition;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternLayoutTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            /{country,,}/{t,,YY}-{t,,MM}     ; IN/2026-12/f            ; IN|2026-12
            /{country,,}/{t,,YY}-{t,,MM}     ; Asia/Seoul/2026-3/f     ; Asia/Seoul|2026-3
            /{country,,}/{t,,YY}-{t,,MM}     ; a b/default_t-default_t/f ; a b|default_t-default_t
            /{country,,}/{t,,YY}-{t,,MM}     ; IN/n/a-n/a/f            ; IN|n/a-n/a
            /{country,,}/{t,,YY}-{t,,MM}     ; 2026-12/f               ; __HIVE_DEFAULT_PARTITION__|2026-12
            /{country,,}/{t,,YY}-{t,,MM}     ; IN/f                    ; none
            /{country,,}/{t,,YY}-{t,,MM}     ; f                       ; none
            {a,,}/{b,,}                      ; x/f                     ; none
            {a,,}/{a,,}                      ; x/y/f                   ; x|y
            dt={T, 'never', YYYY}/data/r=eu  ; dt=never/data/r=eu/f    ; never|eu
            dt={T,,YYYY}/{c,,}               ; dt=default_T/AC%2FDC/f  ; default_T|AC%2FDC
            event-day={t,,DD}/c={c,,}        ; event-day=07/c=/f       ; 07|__HIVE_DEFAULT_PARTITION__
            dt={t,,YYYY}                     ; year=2026/f             ; none
            """)
    void readsValuesAsOlakeSpellsThem(String pattern, String path, String values) {
        assertThat(PatternLayout.of(pattern)
                        .partitionOf(path)
                        .map(found -> String.join("|", found.values()))
                        .orElse("none"))
                .isEqualTo(values);
    }

    @Test
    void namesKeysAsRepartitionDoes() {
        assertThat(PatternLayout.of("dt={t,,YYYY}-{t,,MM}/{Country,,}/{now(),,HH}")
                        .keys())
                .containsExactly("dt", "country", "written_hour");
    }

    @Test
    void knowsWhenASlashCouldBelongToEitherValue() {
        PatternLayout two = PatternLayout.of("{a,,}/{b,,}");
        PatternLayout anchored = PatternLayout.of("{a,,}/b={b,,}");

        assertThat(two.isAmbiguous(two.partitionOf("x/y/z/f").orElseThrow())).isTrue();
        assertThat(anchored.isAmbiguous(anchored.partitionOf("x/y/b=z/f").orElseThrow()))
                .isFalse();
    }

    @Test
    void givesUpOnAPathOfHundredsOfFolders() {
        assertThat(PatternLayout.of("{a,,}/{b,,}/{c,,}/{d,,}/{e,,}/end").covers("x/".repeat(500) + "f"))
                .isFalse();
    }
}
