import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.function.UnaryOperator;

// JVMS chapter 5. Each case is compiled against a class named ...V1, and run against the changed ...V2.
public class LinkageErrors {
    static byte[] bytesOf(String name, UnaryOperator<String> edit) throws ClassNotFoundException {
        try (InputStream in = LinkageErrors.class.getResourceAsStream(name + ".class")) {
            if (in == null) throw new ClassNotFoundException(name);
            String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            return edit.apply(text).getBytes(StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    // Defines the classes in `own`, or all of them when that is null.
    static class Changing extends ClassLoader {
        final Set<String> own;

        Changing(String name, ClassLoader parent, Set<String> own) {
            super(name, parent);
            this.own = own;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.contains(".") || own != null && !own.contains(name)) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : define(name, bytesOf(name.replace("V1", "V2"), s -> s.replace("V2", "V1")));
        }

        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    interface Attempt {
        Object run() throws Throwable;
    }

    static void show(String title, Attempt attempt) {
        String outcome;
        try {
            outcome = "gives " + attempt.run();
        } catch (Throwable thrown) {
            Throwable t = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            outcome = t instanceof VerifyError ? "VerifyError" : t + " / " + t.getCause();
        }
        System.out.println(title + ": " + outcome.replaceAll("@(0x)?[0-9a-f]+", "@"));
    }

    static Object call(ClassLoader loader, String className, String method) throws Exception {
        var target = Class.forName(className, true, loader).getDeclaredMethod(method);
        target.setAccessible(true);
        return target.invoke(null);
    }

    public static void main(String[] args) throws Exception {
        Changing changed = new Changing("changed", null, null);
        String cases = "missingClass missingField missingMethod privateField privateMethod nowStaticField nowInstanceField"
                + " nowFinalField nowStaticMethod nowInstanceMethod nowInterface nowClass notImplementing finalSuper"
                + " interfaceSuper classAsInterface sealedSuper finalMethod circular abstractVirtual abstractInterface"
                + " abstractSuper rivalDefaults nonPublicImplementation failedInitialiser deepSubtypes";
        for (String name : cases.split(" ")) {
            for (int i = 0; i < 2; i++) show(name, () -> call(changed, "Cases", name));
        }

        show("wrong name", () -> changed.define("Other", bytesOf("Token", s -> s)));
        show("first definition", () -> changed.define(null, bytesOf("Token", s -> s)));
        show("duplicate", () -> changed.define("Token", bytesOf("Token", s -> s)));
        show("prohibited", () -> changed.define(null, bytesOf("PlainClass", s -> s.replace("PlainClass", "java/Plain"))));
        show("preview", () -> changed.define("PlainClass",
                bytesOf("PlainClass", s -> s.substring(0, 4) + "\u00ff\u00ff" + s.substring(6))));
        show("not exported", () -> call(new Changing("nosy", null, null) {
            {
                define(null, bytesOf("Nosy", s -> s.replace("java/util/zip/Inflater", "jdk/internal/perf/Perf")));
            }
        }, "Nosy", "peek"));

        ClassLoader app = LinkageErrors.class.getClassLoader();
        Class.forName("Token");
        show("other package", () -> call(new Changing("split", app, Set.of("Stranger")), "Stranger", "run"));
        show("no override", () -> call(new Changing("split", app, Set.of("Stranger")), "Stranger", "dispatch"));
        for (String method : new String[] {"loadThenCall", "callThenLoad", "loadThenRead"}) {
            show(method, () -> call(new Changing("split", app, Set.of("Token", "Trader")), "Trader", method));
        }
        show("same name, other superclass", () -> call(new Changing("split", app, Set.of("Token", "Forger")), "Forger", "run"));

        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytesOf("Shy", s -> s), true).lookupClass();
        show("hidden", () -> hidden.getDeclaredMethod("self").invoke(null) == hidden);
        show("hidden names", () -> (hidden.getName() + " " + hidden.arrayType().descriptorString()).replaceAll("0x\\w+", ""));
        show("hidden by name", () -> Class.forName(hidden.getName().replaceAll("0x.*", "")));
        for (String name : new String[] {"[[I", "[V", "[LToken;", "[LToken", "int", "", "no.Such", "[".repeat(256) + "I"}) {
            show("forName", () -> Class.forName(name, false, name.startsWith("no") ? null : app));
        }
    }

    public static class Bank {
        public static Token stock;

        public static Token issue() { return null; }
        public static Coin mint() { return new Coin(); }
        public String ask() { return secret(); }
        String secret() { return "bank"; }
    }
}

class Cases {
    static Object missingClass() { return new GoneV1(); }
    static Object missingField() { return MembersV1.gone; }
    static Object missingMethod() { return MembersV1.gone(1L, new String[0]); }
    static Object privateField() { return MembersV1.hidden; }
    static Object privateMethod() { return MembersV1.hidden(); }
    static Object nowStaticField() { return new MembersV1().toStatic; }
    static Object nowInstanceField() { return MembersV1.toInstance; }
    static Object nowFinalField() { return MembersV1.toFinal = 1; }
    static Object nowStaticMethod() { return new MembersV1().toStatic(); }
    static Object nowInstanceMethod() { return MembersV1.toInstance(); }
    static Object nowInterface() { return ((WasClassV1) null).f(); }
    static Object nowClass() { return WasInterfaceV1.f(); }
    static Object notImplementing() { return ((Job) new QuitterV1()).f(); }
    static Object finalSuper() { return new OfFinal(); }
    static Object interfaceSuper() { return new OfWasClass(); }
    static Object classAsInterface() { return new OfWasInterface(); }
    static Object sealedSuper() { return new OfSealed(); }
    static Object finalMethod() { return new OfMembers(); }
    static Object circular() { return new Hen(); }
    static Object abstractVirtual() { return new OfAbstract().f(); }
    static Object abstractInterface() { return ((DutyV1) new Idler()).f(); }
    static Object abstractSuper() { return new OfAbstract().viaSuper(); }
    static Object rivalDefaults() { return new Torn().f(); }
    static Object nonPublicImplementation() { return ((Job) new OfQuiet()).f(); }
    static Object failedInitialiser() { return Doomed.value; }

    static Object deepSubtypes() {
        Object deep = new D9(), grid = new D9[1][1];
        return (deep instanceof D8) + " " + (new D8() instanceof D9) + " " + (grid instanceof D8[][]) + " "
                + (grid instanceof Cloneable[]) + " " + (grid instanceof D8[]) + " " + (grid instanceof Object[]);
    }
}

class GoneV1 {}

class MembersV1 {
    static int gone, hidden, toInstance, toFinal;
    int toStatic;
    static int gone(long a, String[] b) { return 0; }
    static int hidden() { return 0; }
    int toStatic() { return 0; }
    static int toInstance() { return 0; }
    void toFinal() {}
}

class MembersV2 {
    private static int hidden;
    int toInstance;
    static final int toFinal = 2;
    static int toStatic;
    private static int hidden() { return 0; }
    static int toStatic() { return 0; }
    int toInstance() { return 0; }
    final void toFinal() {}
}

class OfMembers extends MembersV1 { @Override void toFinal() {} }

class WasClassV1 { int f() { return 0; } }
interface WasClassV2 { int f(); }
class OfWasClass extends WasClassV1 {}

interface WasInterfaceV1 { static int f() { return 0; } }
class WasInterfaceV2 { static int f() { return 0; } }
class OfWasInterface implements WasInterfaceV1 {}

interface Job { int f(); }
class QuitterV1 implements Job { public int f() { return 0; } }
class QuitterV2 {}
interface DutyV1 { default int f() { return 0; } }
interface DutyV2 { int f(); }
class Idler implements DutyV1 {}
class QuietV1 { public int f() { return 0; } }
class QuietV2 { int f() { return 0; } }
class OfQuiet extends QuietV1 implements Job {}

class FinalV1 {}
final class FinalV2 {}
class OfFinal extends FinalV1 {}

class SealedV1 {}
sealed class SealedV2 permits Heir {}
final class Heir extends SealedV2 {}
class OfSealed extends SealedV1 {}

class EggV1 {}
class EggV2 extends Hen {}
class Hen extends EggV1 {}

class AbstractV1 { int f() { return 0; } }
abstract class AbstractV2 { abstract int f(); }
class OfAbstract extends AbstractV1 { int viaSuper() { return super.f(); } }

interface Left { default int f() { return 1; } }
interface RightV1 {}
interface RightV2 { default int f() { return 2; } }
class Torn implements Left, RightV1 {}

class Doomed { static int value = Integer.parseInt("x"); }

class D1 {}
class D2 extends D1 {}
class D3 extends D2 {}
class D4 extends D3 {}
class D5 extends D4 {}
class D6 extends D5 {}
class D7 extends D6 {}
class D8 extends D7 {}
class D9 extends D8 {}

class Token { long worth; }
class Coin extends Token {}
class PlainClass {}
class Shy { static Object self() { return Shy.class; } }
class Nosy { static Object peek() { return java.util.zip.Inflater.class; } }

class Stranger extends LinkageErrors.Bank {
    static Object run() { return new Token(); }
    static Object dispatch() { return new Stranger().ask(); }
    @Override String secret() { return "stranger"; }
}

class Trader {
    static Object loadThenCall() { new Token(); return LinkageErrors.Bank.issue(); }
    static Object callThenLoad() { LinkageErrors.Bank.issue(); return new Token(); }
    static Object loadThenRead() { new Token(); return LinkageErrors.Bank.stock; }
}

class Forger { static Object run() { Token token = LinkageErrors.Bank.mint(); return token.worth; } }
