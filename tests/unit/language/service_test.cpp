#include <random>

#include "fragplay/renderer.hpp"
#include "fragplay/syntax.hpp"
#include "language/builtins.hpp"
#include "text/lexer.hpp"
#include "text/vocabulary.hpp"
#include "unit/language/marked_text.hpp"
#include "unit/support.hpp"

namespace fragplay {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::IsSupersetOf;
using testing::Not;

constexpr const char* struct_globals =
    "#define R iResolution\nstruct Hit { float t; vec2 uv; };\nHit hits[2];\n"
    "// Finds the surface.\nHit trace(vec3 origin, float limit) { return hits[0]; }\nfloat trace(float t) { return t; "
    "}";

std::vector<std::string> complete_names(const std::string& marked) {
    const MarkedText source(marked);
    std::vector<std::string> names;
    for (const Completion& completion : source.make_service().complete(source.marks.at(0)))
        names.push_back(completion.name);
    return names;
}

TEST(Completion, OffersTheNamesInScope) {
    const auto names =
        complete_names(image_text(struct_globals, "{ float hidden; } float near; o.x = vec2(@\n float later;"));
    EXPECT_EQ(names.at(0), "near");
    EXPECT_THAT(names, IsSupersetOf({"o", "p", "trace", "Hit", "R", "iTime", "smoothstep", "vec3", "return"}));
    for (const char* name : {"hidden", "later", "origin", "uv", "gl_FragColor"})
        EXPECT_THAT(names, Not(Contains(name)));
    EXPECT_THAT(complete_names("void mainImage(out vec4 o, vec2 p) {\n for (int step; ; ) st@"),
                IsSupersetOf({"o", "step"}));
    EXPECT_THAT(complete_names("@"), Contains("iTime"));
}

TEST(Completion, FollowsTheTypeBeforeADot) {
    const auto complete_body = [](const std::string& body) { return complete_names(image_text(struct_globals, body)); };
    for (const char* body :
         {"hits[1].@", "o.x = 1. + trace(o.xyz, 1.).u@", "if (true) (hits[0]).@;", "#if 0\nhits[0].@\n#endif\n"}) {
        EXPECT_THAT(complete_body(std::string("\n") + body), ElementsAre("t", "uv")) << body;
    }
    for (const char* body :
         {"hits[0].uv.@", "(mat3x2(1) * o.xyz).@", "normalize(2. * p).@", "R.xy.@", "textureSize(iChannel0, 0).@",
          "(true ? p : p).@", "mat2(1)[0].@", "smoothstep(0., 1., p).@"}) {
        EXPECT_THAT(complete_body(body), ElementsAre("x", "y", "xy", "r", "g", "rg")) << body;
    }
    EXPECT_THAT(complete_body("o.zy@"), IsSupersetOf({"zy", "zyx"}));
    EXPECT_THAT(complete_body("hits.@"), ElementsAre("length"));
    for (const char* body : {"trace(1.).@", "o.x = 1.@", "// iT@\n", "float na@"})
        EXPECT_THAT(complete_body(body), IsEmpty()) << body;
}

TEST(SignatureHelp, NamesTheOverloadAndTheParameter) {
    const auto get_active = [](const std::string& body) -> std::string {
        const MarkedText source(image_text(std::string(struct_globals) + "\n#define MIX(a, b) a + b", body));
        const std::optional<SignatureHelp> help = source.make_service().get_signature_help(source.marks.at(0));
        if (!help) return "";
        const Signature& signature = help->signatures.at(help->active_signature);
        const Signature::Parameter parameter = signature.parameters.at(help->active_parameter);
        return signature.label.substr(parameter.offset, parameter.length);
    };
    EXPECT_EQ(get_active("trace(vec3(1, 2, 3), @"), "float limit");
    EXPECT_EQ(get_active("trace(p.x@);"), "float t");
    EXPECT_EQ(get_active("o.x = clamp(p.x, (1. + @"), "genType low");
    EXPECT_EQ(get_active("Hit(1., @"), "vec2 uv");
    EXPECT_EQ(get_active("o.x = MIX(1., @"), "b");
    EXPECT_EQ(get_active("sin(1.) + @"), "");
}

TEST(Hover, GivesTheDeclarationAndDocumentation) {
    const MarkedText source(
        image_text(struct_globals, "const float k = 2.; // Gain\n o.xy = @trace(@R, @k).@uv.@yx * @iTime;"));
    LanguageService service = source.make_service();
    std::vector<std::string> texts;
    for (const SourceLocation& mark : source.marks) {
        const Hover hover = service.get_hover(mark).value();
        EXPECT_EQ(get_start(hover.range), mark);
        texts.push_back(hover.declaration + "|" + hover.documentation);
    }
    EXPECT_THAT(texts, ElementsAre("Hit trace(vec3 origin, float limit)|Finds the surface.", "#define R iResolution|",
                                   "const float k = 2.|Gain", "vec2 uv|", "vec2 yx|",
                                   testing::StartsWith("uniform float iTime|The")));
}

TEST(Hover, DocumentsOnlyRealBuiltIns) {
    for (const language::Builtin& builtin : language::list_builtins()) {
        EXPECT_EQ(builtin.kind == SymbolKind::function, text::is_builtin_function(builtin.name)) << builtin.name;
        EXPECT_EQ(builtin.kind == SymbolKind::variable, text::is_builtin_variable(builtin.name)) << builtin.name;
    }
}

TEST(Hover, ShowsTheValueAtTheProbedPixel) {
    const MarkedText source(R"(struct Hit { float t; };
float halve(float @x) { return x / 2.; }
void mainImage(out vec4 o, vec2 @p) {
    float @x = 8.;
    for (int i = 0; i < 2; i++)
        @x = halve(x);
    Hit hit;
    hit.t = x + p.x;
    @x = @x * 5.;
    if (p.x > 100.)
        @x = 0.;
    o = vec4(hit.@t);
})");
    SKIP_WITHOUT_CPU_ENGINE();
    Renderer renderer(prepare(open_engine({.kind = EngineKind::cpu}), compile(source.make_project())),
                      {.size = {4, 4}});
    renderer.draw({});
    const Trace trace = renderer.trace({1, 0});
    LanguageService service = source.make_service();
    std::vector<std::string> values;
    for (const SourceLocation& mark : source.marks) values.push_back(service.get_hover(mark, &trace).value().value);
    EXPECT_THAT(values, ElementsAre("x = 4  // the last of 2 values", "p = (1.5, 0.5)", "x = 8",
                                    "x = 2  // the last of 2 values", "x = 10", "x = 2  // the last of 2 values", "",
                                    "hit.t = 3.5"));
}

TEST(Navigation, FindsTheDefinitionThatAUseSelects) {
    const MarkedText source(
        "#if 0\n#define K 1.\n#else\n#define @K 2.\n#endif\nfloat f(vec2 p);\nfloat f(float p) { return p; }\n"
        "float @f(vec2 p) { return p.x; }\nstruct A { float t; }; struct B { float @t; };\n" +
        image_text("float x;", "B b; float @x; o.x = @K + @f(p) + b.@t + @x + (;"));
    LanguageService service = source.make_service();
    for (std::size_t index = 0; index < 4; ++index) {
        EXPECT_EQ(get_start(service.find_definition(source.marks[index + 4]).value()), source.marks[index]);
    }
}

TEST(Navigation, FindsReferencesAcrossPassesAndInInactiveCode) {
    const MarkedText common("const float @gain = 2.; // gain\n#define LOUD (@gain * 2.)", "common.glsl");
    const MarkedText buffer(image_text("", "o.x = @gain; { float gain = 1.; o.y = gain; }"), "b.glsl");
    const MarkedText image(image_text("", "o.x = LOUD;\n#if 0\no.y = @gain;\n#endif\n"));
    LanguageService service({.passes = {pass_of(common.text, PassKind::common, "common.glsl"),
                                        pass_of(buffer.text, PassKind::buffer, "b.glsl"), pass_of(image.text)}});
    EXPECT_THAT(get_starts(service.find_references(buffer.marks[0])),
                ElementsAre(image.marks[0], buffer.marks[0], common.marks[0], common.marks[1]));
    EXPECT_EQ(service.find_references(common.marks[0], false).size(), 3);
}

TEST(Navigation, ListsAFilesGlobalSymbols) {
    const std::vector<DocumentSymbol> symbols =
        MarkedText(std::string(sample_shader)).make_service().list_symbols("a.glsl");
    std::vector<std::string> names;
    for (const DocumentSymbol& symbol : symbols) names.push_back(symbol.name);
    ASSERT_THAT(names, ElementsAre("STEPS", "SQUARE", "WAVE", "Hit", "Ray", "offset", "gains", "shape", "trace",
                                   "shape", "mainImage"));
    EXPECT_EQ(symbols[4].children.size(), 3);
    EXPECT_EQ(symbols[8].range, (SourceRange{"a.glsl", 9, 1, 18, 2}));
}

TEST(Rename, RefusesCollisionsAndNamesWithAMeaning) {
    const MarkedText source(
        "#define M 1.\nuniform float @iTime;\nstruct S { float @a, b; };\nfloat @f(float x) { return x; }\n"
        "float g(int x) { return 1.; }\nfloat @global;\n"
        "void @mainImage(out vec4 o, vec2 p) { float @local, unused; o.x = @sin(global + local); }");
    LanguageService service = source.make_service();
    const std::pair<std::size_t, const char*> refused[] = {
        {0, "time"},   {1, "b"},      {2, "g"}, {2, "sin"},   {3, "local"}, {3, "f"},   {3, "M"},      {4, "start"},
        {5, "global"}, {5, "unused"}, {5, "p"}, {5, "float"}, {5, "2x"},    {5, "a b"}, {5, "iMouse"}, {6, "sine"}};
    for (const auto& [mark, name] : refused)
        EXPECT_THROW(service.rename_symbol(source.marks[mark], name), Error) << name;
    EXPECT_EQ(service.rename_symbol(source.marks[5], "x").size(), 2);
}

TEST(Rename, LeavesTheImageIdentical) {
    const std::shared_ptr<Engine> engine = open_engine();
    const auto render_text = [&](const std::string& text) {
        Renderer renderer(prepare(engine, compile_text(text)), {.size = {8, 4}});
        renderer.draw({});
        return renderer.read().bytes;
    };
    std::string text(sample_shader);
    std::mt19937 random(3);
    int renamed_count = 0;
    for (int trial = 0; trial < 150; ++trial) {
        std::vector<text::Token> names = text::tokenize(text);
        std::erase_if(names, [](const text::Token& token) { return token.kind != text::TokenKind::identifier; });
        const text::Token& target = names[random() % names.size()];
        const std::string name = trial % 2 == 0 ? names[random() % names.size()].text : "n" + std::to_string(trial);
        try {
            const auto ranges = MarkedText(text).make_service().rename_symbol(locate_offset(text, target.offset), name);
            for (auto range = ranges.rbegin(); range != ranges.rend(); ++range) {
                text.replace(*text::find_offset(text, range->line, range->column), range->end_column - range->column,
                             name);
            }
            ++renamed_count;
        } catch (const Error&) {
            // A keyword, a built-in or a collision.
        }
    }
    EXPECT_GT(renamed_count, 40);
    EXPECT_EQ(render_text(text), render_text(std::string(sample_shader))) << text;
}

TEST(LanguageService, SurvivesEveryTruncation) {
    for (const text::Token& last : text::tokenize(sample_shader)) {
        const std::string text(sample_shader.substr(0, last.offset + (last.length + 1) / 2));
        const SourceLocation end = locate_offset(text, text.size());
        LanguageService service = MarkedText(text).make_service();
        service.complete(end);
        service.get_signature_help(end);
        service.get_hover(end);
        service.list_symbols("a.glsl");
        if (const auto definition = service.find_definition(end)) {
            EXPECT_THAT(service.find_references(end), Contains(*definition)) << text;
        }
        if (last.offset % 8 == 0 && text.size() + 2 < sample_shader.size()) {
            EXPECT_THAT(find_diagnostics(MarkedText(text).make_project()), Not(IsEmpty())) << text;
        }
    }
}

TEST(Highlighting, CarriesACommentAcrossLines) {
    LineState state = LineState::code;
    const auto classify = [&](std::string_view line) {
        std::vector<TokenClass> classes;
        for (const ClassifiedToken& token : classify_line(line, state)) classes.push_back(token.token_class);
        return classes;
    };
    using enum TokenClass;
    EXPECT_THAT(classify("#if x /* a"), ElementsAre(directive, directive, identifier, comment));
    EXPECT_THAT(classify(""), IsEmpty());
    EXPECT_THAT(classify("/ float */ vec2 f(sin(iTime, 1."),
                ElementsAre(comment, type, function, punctuator, builtin_function, punctuator, builtin_variable,
                            punctuator, number));
    EXPECT_EQ(state, LineState::code);
}

}  // namespace
}  // namespace fragplay
