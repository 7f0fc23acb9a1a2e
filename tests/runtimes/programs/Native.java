import java.net.URL;
import java.net.URLClassLoader;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Leaks buffers through native.c: Native SCENARIO [ARGUMENT...] */
public class Native {
    static native void create(long size);
    static native void createAndPrintSite(long size);
    static native void createOnOwnThread(long size);
    static native void createAtExit(long size);
    static native void spin(long unused);

    static final AtomicLong sizes = new AtomicLong();
    static final List<WeakReference<ClassLoader>> loaders = new ArrayList<>();

    /** Prints the size, and Java's own idea of the stack. */
    static void leak() {
        long size = sizes.incrementAndGet();
        StackTraceElement[] stack = new Throwable().getStackTrace(); create(size);
        StringBuilder line = new StringBuilder().append(size);
        for (StackTraceElement frame : stack) {
            line.append('\t').append(frame.getClassName()).append('.').append(frame.getMethodName())
                .append(' ').append(frame.getFileName()).append(' ').append(frame.getLineNumber());
        }
        byte[] bytes = line.append('\n').toString().getBytes(java.nio.charset.StandardCharsets.UTF_8);
        System.out.write(bytes, 0, bytes.length);
    }

    @SuppressWarnings("unchecked")
    static void descend(Random chance, ClassLoader loader, int hops, int depth) {
        if (depth == 0) {
            leak();
            return;
        }
        try {
            Object hop = loader.loadClass("made.up.Hop" + chance.nextInt(hops)).getConstructor()
                .newInstance();
            ((Consumer<Runnable>) hop).accept(() -> descend(chance, loader, hops, depth - 1));
        } catch (ReflectiveOperationException error) {
            throw new IllegalStateException(error);
        }
    }

    /** The classes made.up.HopN are loaded from `folder`, and unloaded after a few calls. */
    static void wander(long seed, URL folder, int hops, int rounds) {
        Random chance = new Random(seed);
        for (int round = 0; round < rounds; round++) {
            ClassLoader loader = new URLClassLoader(new URL[] {folder});
            synchronized (loaders) {
                loaders.add(new WeakReference<>(loader));
            }
            for (int call = 0; call < 20; call++)
                descend(chance, loader, hops, chance.nextInt(chance.nextInt(8) == 0 ? 20 : 6));
            System.gc();
        }
    }

    static Thread start(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    static Thread startVirtual(Runnable task) throws ReflectiveOperationException {
        return Runtime.version().feature() < 21 ? start(task)
            : (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, task);
    }

    static void hot(int count) {
        for (int call = 0; call < count; call++)
            createAndPrintSite(1);
    }

    public static void main(String[] arguments) throws Exception {
        System.load(System.getenv("NATIVE"));
        switch (arguments[0]) {
        case "random":
            long seed = Long.parseLong(arguments[1]);
            URL folder = new java.io.File(arguments[2]).toURI().toURL();
            int hops = Integer.parseInt(arguments[3]), rounds = Integer.parseInt(arguments[4]);
            Thread other = start(() -> wander(seed + 1, folder, hops, rounds));
            Thread virtual = startVirtual(() -> wander(seed + 2, folder, hops, 1));
            wander(seed, folder, hops, rounds);
            other.join();
            virtual.join();
            if (loaders.stream().allMatch(loader -> loader.get() != null))
                throw new IllegalStateException("no class was unloaded");
            break;
        case "hot":
            for (int round = 0; round < 3000; round++)
                hot(10);
            break;
        case "exit":
            create(1);
            createOnOwnThread(2);
            createAtExit(4);
            Runtime.getRuntime().addShutdownHook(new Thread(() -> create(8)));
            Thread daemon = new Thread(() -> spin(0));
            daemon.setDaemon(true);
            daemon.start();
            Thread.sleep(20);
            System.exit(0);
        }
    }
}
