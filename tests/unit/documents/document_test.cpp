// Unsaved changes: where they are stored, how they are recovered, and what saving writes.
#include "window/document/document.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "fragplay/error.hpp"
#include "fragplay/files.hpp"
#include "unit/support.hpp"
#include "window/document/drafts.hpp"
#include "window/document/text.hpp"
#include "window/document/text_file.hpp"

namespace fragplay::player {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

std::string make_code(const std::string& marker) {
    return "// " + marker + "\nvoid mainImage(out vec4 color, in vec2 coord) { color = vec4(1); }\n";
}

std::string read_bytes(const fs::path& path) { return read_file(path, 1 << 20); }

std::string get_image_code(const Project& project) {
    return code_text(project.passes.at(*find_pass(project, {})).code);
}

void bind_keyboard(Document& document) {
    document.change([](Changes& changes) { changes.passes[{}].channels[0] = {"keyboard"}; });
}

TEST(NaturalOrder, ComparesNumbersByValue) {
    const std::vector<std::string> names{"",  "2", "10", "a", "a.b", "a02", "a2", "a2b", "a10", "a99999999999999999999",
                                         "ab"};
    for (std::size_t left = 0; left < names.size(); ++left) {
        for (std::size_t right = 0; right < names.size(); ++right) {
            EXPECT_EQ(in_natural_order(names[left], names[right]), left < right) << names[left] << ", " << names[right];
        }
    }
}

class DocumentTest : public testing::Test {
protected:
    DocumentTest() {
        set_environment_variable("XDG_STATE_HOME", (directory / "state").string());
        write_file(file, make_code("saved"));
    }
    ~DocumentTest() override { fs::remove_all(directory); }

    static Document open(const fs::path& location) { return {{location.string()}, {}}; }

    const fs::path directory = create_temporary_directory();
    const fs::path project = directory / "project";
    const fs::path file = project / "image.glsl";
};

TEST_F(DocumentTest, StoredTextIsRecoveredFromTheSourceOrTheDraftAndTheFileIsUntouched) {
    Document document = open(file);
    document.set_text(file, make_code("typed \xE9"));
    document.store();
    ASSERT_THAT(list_drafts(), SizeIs(1));
    EXPECT_EQ(read_bytes(file), make_code("saved"));
    for (const fs::path& location : {file, list_drafts().front()}) {
        Document recovered = open(location);
        EXPECT_TRUE(recovered.is_recovered());
        EXPECT_EQ(recovered.get_text(file, nullptr), make_code("typed \xE9"));
    }
}

TEST_F(DocumentTest, TheDraftIsDeletedBySavingAndByRestoringTheText) {
    Document document = open(file);
    document.set_text(file, make_code("typed"));
    document.store();
    document.set_text(file, make_code("saved"));
    document.store();
    EXPECT_THAT(list_drafts(), IsEmpty());

    document.set_text(file, make_code("typed"));
    document.store();
    EXPECT_TRUE(document.save());
    EXPECT_EQ(read_bytes(file), make_code("typed"));
    EXPECT_THAT(list_drafts(), IsEmpty());
}

TEST_F(DocumentTest, ADraftWithABindingHasTheCodeThatWasEditedAfterItClosed) {
    Document document = open(project);
    bind_keyboard(document);
    write_file(file, make_code("edited outside"));
    const Project reopened = open(list_drafts().front()).load();
    EXPECT_EQ(get_image_code(reopened), make_code("edited outside"));
    EXPECT_EQ(reopened.passes.at(0).inputs.at(0).kind, InputKind::keyboard);
}

TEST_F(DocumentTest, SavingNeverReplacesAChangeOnDiskUntilTheConflictIsResolved) {
    Document document = open(file);
    document.set_text(file, make_code("typed"));
    write_file(file, make_code("edited outside"));
    EXPECT_THROW(document.save(), Error);
    EXPECT_EQ(read_bytes(file), make_code("edited outside"));
    EXPECT_THAT(document.get_conflicts(), ElementsAre(file));
    document.resolve_conflict(file, true);
    document.save();
    EXPECT_EQ(read_bytes(file), make_code("typed"));
}

TEST_F(DocumentTest, TwoWindowsOnOneDraftEachKeepTheirText) {
    Document first = open(file);
    first.set_text(file, make_code("shared"));
    first.store();
    Document second = open(file);
    second.set_text(file, make_code("second"));
    second.store();
    first.set_text(file, make_code("first"));
    first.store();
    EXPECT_EQ(get_image_code(open(*first.get_draft_directory()).load()), make_code("first"));
    EXPECT_EQ(get_image_code(open(*second.get_draft_directory()).load()), make_code("second"));
}

TEST_F(DocumentTest, TextSurvivesTheDeletionOfItsSource) {
    Document document = open(file);
    document.set_text(file, make_code("typed"));
    document.store();
    fs::remove_all(project);
    EXPECT_EQ(get_image_code(open(list_drafts().front()).load()), make_code("typed"));
}

TEST_F(DocumentTest, ADraftThatWasCompilingCountsAsCrashedUntilItIsRun) {
    Document document = open(file);
    document.set_text(file, make_code("typed"));
    document.store();
    document.set_compiling(true);
    Document recovered = open(file);
    EXPECT_TRUE(recovered.has_crashed());
    recovered.set_text(file, make_code("half fixed"));
    EXPECT_TRUE(recovered.has_crashed());
    recovered.allow_running();
    EXPECT_FALSE(recovered.has_crashed());
    document.set_compiling(false);
    EXPECT_FALSE(open(file).has_crashed());
}

TEST_F(DocumentTest, SavingAProjectWritesNewPassesAndBindingsAndKeepsItsIncludes) {
    const std::string code = "#include \"library.glsl\"\n" + make_code("saved");
    write_file(file, code);
    write_file(project / "library.glsl", "const float one = 1.;\n");
    Document document = open(project);
    bind_keyboard(document);
    document.change([](Changes& changes) { changes.passes[{PassKind::buffer, 1}].code = make_code("buffer"); });
    EXPECT_FALSE(fs::exists(project / "fragplay.json"));
    EXPECT_TRUE(document.save());

    EXPECT_EQ(read_bytes(file), code);
    const Project saved = load_project(project.string());
    EXPECT_EQ(code_text(saved.passes.at(*find_pass(saved, {PassKind::buffer, 1})).code), make_code("buffer"));
    EXPECT_THAT(saved.passes.back().inputs, SizeIs(1));
    EXPECT_THAT(list_drafts(), IsEmpty());
}

TEST_F(DocumentTest, ALoneFileCannotHoldABinding) {
    const fs::path lone = directory / "lone.glsl";
    write_file(lone, make_code("saved"));
    Document document = open(lone);
    bind_keyboard(document);
    EXPECT_FALSE(document.save());
    EXPECT_FALSE(fs::exists(directory / "fragplay.json"));
    EXPECT_TRUE(document.has_unsaved_work());
}

TEST_F(DocumentTest, UndoNeverRevertsAnotherProgramsEditOfADraft) {
    Document document = open(file);
    document.detach();
    bind_keyboard(document);
    const fs::path draft_file = *document.get_draft_directory() / "image.glsl";
    write_file(draft_file, make_code("edited outside"));
    EXPECT_THROW(document.undo(), Error);
    EXPECT_THAT(read_bytes(draft_file), HasSubstr("edited outside"));
}

TEST_F(DocumentTest, SavingKeepsTheEncodingAndEachLineEnd) {
    using namespace std::string_literals;
    const std::pair<std::string, std::string> cases[] = {
        {"a\r\nb\r\n", "a\r\n\xC3\xA9\r\nb\r\n"},
        {"a\rb\r", "a\r\xC3\xA9\rb\r"},
        {"\xEF\xBB\xBF"
         "a\nb\r\n",
         "\xEF\xBB\xBF"
         "a\n\xC3\xA9\nb\r\n"},
        {"\xFF\xFE"
         "a\0\n\0b\0\n\0"s,
         "\xFF\xFE"
         "a\0\n\0\xE9\0\n\0b\0\n\0"s},
        {"\xFE\xFF\0a\0\n\0b\0\n"s, "\xFE\xFF\0a\0\n\0\xE9\0\n\0b\0\n"s},
    };
    for (const auto& [original, expected] : cases) {
        write_file(file, original);
        EXPECT_EQ(read_text_file(file), "a\nb\n");
        write_text_file(file, "a\n\xC3\xA9\nb\n");
        EXPECT_EQ(read_bytes(file), expected);
    }
}

TEST_F(DocumentTest, AnyTextReadsBackAndAnUnchangedFileKeepsItsBytes) {
    std::mt19937 random(1);
    const auto generate = [&](std::string_view alphabet) {
        std::string text(random() % 12, ' ');
        for (char& character : text) character = alphabet[random() % alphabet.size()];
        return text;
    };
    for (int iteration = 0; iteration < 200; ++iteration) {
        const std::string original = generate("ab\xE9\r\n");
        write_file(file, original);
        write_text_file(file, read_text_file(file));
        ASSERT_EQ(read_bytes(file), original);
        const std::string edited = generate("ab\xE9\n");
        write_text_file(file, edited);
        ASSERT_EQ(read_text_file(file), edited);
    }
}

}  // namespace
}  // namespace fragplay::player
