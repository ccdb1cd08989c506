package io.gluesmith.core.model.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTypeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tinyint        | bigint        | bigint
            bigint         | int           | bigint
            float          | double        | double
            decimal(10,2)  | decimal(6,4)  | decimal(12,4)
            varchar(20)    | string        | varchar(20)
            int            | double        |
            bigint         | string        |
            date           | timestamp     |
            decimal(38,0)  | decimal(5,1)  | decimal(38,1)
            array<int>     | array<bigint> | array<bigint>
            struct<a:int,c:int> | struct<a:bigint,b:date,c:int> | struct<a:bigint,c:int,b:date>
            array<int>     | struct<a:int> |
            """)
    void widensOnlyAsFarAsTheEngineReads(String published, String inFile, String widened) {
        assertThat(new HiveType(published).widenedFor(new HiveType(inFile)))
                .isEqualTo(Optional.ofNullable(widened).map(HiveType::new));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INTEGER                                      | int
            Decimal(10, 2)                               | decimal(10,2)
            struct<integer:integer,b:map<string,array<date>>> | struct<integer:int,b:map<string,array<date>>>
            """)
    void readsTypesAsPeopleTypeThem(String typed, String spelled) {
        assertThat(HiveType.of(typed).text()).isEqualTo(spelled);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"text", "decimal(39,0)", "decimal(2,3)", "array<int", "map<int>", "struct<:int>", "intint", "t"})
    void refusesWhatAthenaHasNoTypeFor(String typed) {
        assertThatThrownBy(() -> HiveType.of(typed)).hasMessageStartingWith("use boolean");
    }
}
