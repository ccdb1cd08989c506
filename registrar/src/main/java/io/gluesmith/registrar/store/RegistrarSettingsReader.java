package io.gluesmith.registrar.store;

import io.gluesmith.core.config.Setting;
import io.gluesmith.core.config.ValueParsers;
import io.gluesmith.core.config.VpcSettings;
import io.gluesmith.registrar.hive.HiveSettings;

/** Reads the registrar section. */
final class RegistrarSettingsReader {

    private RegistrarSettingsReader() {}

    static RegistrarSettings read(Setting setting) {
        Setting.Mapping registrar = setting.mapping(
                "clusterId", "schemaSettings", "tableSettings", "buckets", "databases", "hive", "vpc", "catalogKmsKey");
        RegistrarSettings settings = new RegistrarSettings(
                registrar.required("clusterId").text(),
                table(registrar.required("schemaSettings")),
                table(registrar.required("tableSettings")),
                registrar.required("buckets").list().stream()
                        .map(bucket -> bucket.matching(
                                "[A-Za-z0-9][A-Za-z0-9._-]{1,254}", "give a bucket's name, without s3:// or a folder"))
                        .toList(),
                registrar.required("databases").list().stream()
                        .map(database -> database.as(ValueParsers::database))
                        .toList(),
                registrar.optional("hive").map(HiveSettings::read),
                registrar.optional("vpc").map(VpcSettings::read),
                registrar.optional("catalogKmsKey").map(key -> key.as(ValueParsers::kmsKey)));
        if (settings.schemaTable().equals(settings.tableTable())) {
            throw registrar.required("tableSettings").error("tableSettings must be another table than schemaSettings");
        }
        return settings;
    }

    private static String table(Setting setting) {
        return setting.matching("[\\w.-]{3,255}", "give a DynamoDB table's name: 3 to 255 letters, digits, ., - and _");
    }
}
